; Casts between flat and segment pointers keep null null.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}from_lds:
; CHECK-DAG: src_shared_base
; CHECK-DAG: v_cmp_{{eq|ne}}_u32{{.*}} -1, v0
define ptr @from_lds(ptr addrspace(3) %p) {
  %r = addrspacecast ptr addrspace(3) %p to ptr
  ret ptr %r
}

; CHECK-LABEL: {{^}}to_private:
; CHECK: v_cndmask_b32{{.*}} -1
define ptr addrspace(5) @to_private(ptr %p) {
  %r = addrspacecast ptr %p to ptr addrspace(5)
  ret ptr addrspace(5) %r
}

; A 64-bit flat atomic does not work on private memory, so LLVM adds a path that casts.
; CHECK-LABEL: {{^}}wide_flat_atomic:
; CHECK-DAG: flat_atomic_swap
; CHECK-DAG: scratch_store
define i64 @wide_flat_atomic(ptr %p, i64 %v) {
  %r = atomicrmw xchg ptr %p, i64 %v monotonic
  ret i64 %r
}

; CHECK-LABEL: {{^}}swap_pointer_in_buffer:
; CHECK: buffer_atomic_swap_{{x2|b64}} v[0:1]
define ptr @swap_pointer_in_buffer(ptr addrspace(7) inreg %at, ptr %new) {
  %old = atomicrmw xchg ptr addrspace(7) %at, ptr %new monotonic
  ret ptr %old
}

; CHECK-LABEL: {{^}}nothing_in_buffer:
; CHECK-NOT: buffer_
; CHECK: s_setpc_b64
define void @nothing_in_buffer(ptr addrspace(7) inreg %at) {
  %nothing = load {}, ptr addrspace(7) %at
  store {} %nothing, ptr addrspace(7) %at
  ret void
}
