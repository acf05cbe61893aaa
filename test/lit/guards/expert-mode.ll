; The load takes the register of %b, which the product may not have read yet.
; RUN: %{wavesel} -mcpu=gfx1200 < %s | FileCheck %s
; CHECK-NOT: SCHED_MODE
; CHECK: v_mul_f32_e32 v1, v1, v2
; CHECK: ds_load_b32 v2

define float @f(ptr addrspace(3) %p, float %a, float %b) "amdgpu-expert-scheduling-mode"="true" {
  %inverse = call float @llvm.amdgcn.rcp.f32(float %a)
  %product = fmul float %inverse, %b
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %loaded = load volatile float, ptr addrspace(3) %p
  %sum = fadd float %product, %loaded
  store float %sum, ptr addrspace(3) %p
  ret float %sum
}
