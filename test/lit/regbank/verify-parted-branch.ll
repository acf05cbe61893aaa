; A reduction's loop comes between a uniform comparison and its branch, which -wavesel-verify accepts.
; RUN: %{wavesel} -mcpu=gfx700 %s -o - | FileCheck %s

declare void @callee()

; CHECK-LABEL: after_a_call:
; CHECK: v_cmp_{{.*}}_f32
; CHECK: s_swappc_b64
; CHECK: v_readlane_b32
; CHECK: s_cbranch_vcc
define amdgpu_kernel void @after_a_call(ptr addrspace(1) %out, float %x) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = uitofp i32 %id to float
  %large = fcmp ogt float %x, 1.0
  %flag = zext i1 %large to i32
  store volatile i32 %flag, ptr addrspace(1) %out
  call void @callee()
  %most = call float @llvm.amdgcn.wave.reduce.fmax.f32(float %own, i32 1)
  store volatile float %most, ptr addrspace(1) %out
  br i1 %large, label %then, label %end
then:
  store volatile i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
