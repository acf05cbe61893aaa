; A wave's float additions are combined only where the program allows it. EXEC is then cut down to the
; one lane that does the atomic.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,EXACT
; RUN: %{wavesel} -mcpu=gfx942 -amdgpu-atomic-optimizer-strategy=Iterative < %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,ASKED

; CHECK-LABEL: {{^}}plain:
; EXACT-NOT: s_and_saveexec
; ASKED: s_and_saveexec
; CHECK: ds_add_f32
define amdgpu_kernel void @plain(ptr addrspace(3) %p, float %x) {
  atomicrmw fadd ptr addrspace(3) %p, float %x monotonic
  ret void
}

; clang puts this metadata on every atomic.
; CHECK-LABEL: {{^}}default_metadata:
; EXACT-NOT: s_and_saveexec
; ASKED: s_and_saveexec
; CHECK: global_atomic_add_f64
define amdgpu_kernel void @default_metadata(ptr addrspace(1) %p, double %x) {
  atomicrmw fadd ptr addrspace(1) %p, double %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}
  ret void
}

; CHECK-LABEL: {{^}}unsafe_metadata:
; CHECK: s_and_saveexec
; CHECK: ds_add_f32
define amdgpu_kernel void @unsafe_metadata(ptr addrspace(3) %p, float %x) {
  atomicrmw fadd ptr addrspace(3) %p, float %x monotonic, !amdgpu.ignore.denormal.mode !{}
  ret void
}

; CHECK-LABEL: {{^}}unsafe_attribute:
; CHECK: s_and_saveexec
; CHECK: ds_add_f32
define amdgpu_kernel void @unsafe_attribute(ptr addrspace(3) %p, float %x) "amdgpu-unsafe-fp-atomics"="true" {
  atomicrmw fadd ptr addrspace(3) %p, float %x monotonic
  ret void
}

; CHECK-LABEL: {{^}}fast_math:
; CHECK: s_and_saveexec
; CHECK: ds_add_f32
define amdgpu_kernel void @fast_math(ptr addrspace(3) %p, float %x) "no-infs-fp-math"="true" "no-nans-fp-math"="true" "no-signed-zeros-fp-math"="true" {
  atomicrmw fadd ptr addrspace(3) %p, float %x monotonic
  ret void
}

; CHECK-LABEL: {{^}}maximum:
; CHECK: s_and_saveexec
; CHECK: ds_max_f32
define amdgpu_kernel void @maximum(ptr addrspace(3) %p, float %x) {
  atomicrmw fmax ptr addrspace(3) %p, float %x monotonic
  ret void
}

; CHECK-LABEL: {{^}}integer:
; CHECK: s_and_saveexec
; CHECK: ds_add_u32
define amdgpu_kernel void @integer(ptr addrspace(3) %p, i32 %x) {
  atomicrmw add ptr addrspace(3) %p, i32 %x monotonic
  ret void
}
