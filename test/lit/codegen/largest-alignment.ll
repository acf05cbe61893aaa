; The optimizer gives a null pointer an alignment that does not fit 32 bits.
; RUN: %{wavesel} -mcpu=gfx803 < %s | FileCheck %s

; CHECK-LABEL: {{^}}copy:
; CHECK: flat_load_dwordx4
; CHECK: flat_store_dwordx4
define void @copy(ptr addrspace(1) %p) {
  %v = load volatile <4 x i32>, ptr addrspace(1) %p, align 4294967296
  store volatile <4 x i32> %v, ptr addrspace(1) null, align 4294967296
  ret void
}
