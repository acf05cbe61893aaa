; The scalar cache sees no vector stores and reads only aligned words, for the whole wave.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}unclobbered:
; CHECK: s_load_{{dword|b32}} s{{[0-9]+}}, s[{{.*}}], 0x40
define amdgpu_kernel void @unclobbered(ptr addrspace(1) %p, ptr addrspace(1) %out) {
  %q = getelementptr i32, ptr addrspace(1) %p, i64 16
  %v = load i32, ptr addrspace(1) %q
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}after_a_store:
; CHECK: global_store
; CHECK: global_load
define amdgpu_kernel void @after_a_store(ptr addrspace(1) %p, ptr addrspace(1) %out) {
  store i32 0, ptr addrspace(1) %out
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}volatile:
; CHECK: global_load
define amdgpu_kernel void @volatile(ptr addrspace(1) %p, ptr addrspace(1) %out) {
  %v = load volatile i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}atomic:
; CHECK: global_load
define amdgpu_kernel void @atomic(ptr addrspace(1) %p, ptr addrspace(1) %out) {
  %v = load atomic i32, ptr addrspace(1) %p monotonic, align 4
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}misaligned:
; CHECK: global_load
define amdgpu_kernel void @misaligned(ptr addrspace(1) %p, ptr addrspace(1) %out) {
  %v = load i32, ptr addrspace(1) %p, align 2
  store i32 %v, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: {{^}}caller_may_have_stored:
; CHECK: global_load
define i32 @caller_may_have_stored(ptr addrspace(1) inreg %p) {
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; CHECK-LABEL: {{^}}invariant:
; CHECK: s_load
define i32 @invariant(ptr addrspace(1) inreg %p) {
  %r = load i32, ptr addrspace(1) %p, !invariant.load !{}
  ret i32 %r
}

; CHECK-LABEL: {{^}}divergent_address:
; CHECK: global_load
define i32 @divergent_address(ptr addrspace(4) %p) {
  %r = load i32, ptr addrspace(4) %p
  ret i32 %r
}
