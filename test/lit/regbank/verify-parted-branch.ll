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

; CHECK-LABEL: joined_after_the_loop:
; CHECK: v_readlane_b32
; CHECK: s_cbranch_vcc
define void @joined_after_the_loop(ptr addrspace(1) %out, float inreg %x, i64 inreg %w, float %own) {
  %one = icmp eq i64 %w, 1
  %large = fcmp ogt float %x, 44.0
  %most = call float @llvm.amdgcn.wave.reduce.fmax.f32(float %own, i32 1)
  store volatile float %most, ptr addrspace(1) %out
  %both = and i1 %large, %one
  br i1 %both, label %then, label %end
then:
  store volatile i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}

; CHECK-LABEL: after_an_indexed_move:
; CHECK: v_movrels_b32
; CHECK: s_cbranch_vcc
define amdgpu_kernel void @after_an_indexed_move(ptr addrspace(1) %out, float %x, i32 %index) {
  %large = fcmp ogt float %x, 1.0
  %all = load volatile <16 x float>, ptr addrspace(1) %out
  %own = extractelement <16 x float> %all, i32 %index
  %most = call float @llvm.amdgcn.wave.reduce.fmax.f32(float %own, i32 1)
  store volatile float %most, ptr addrspace(1) %out
  br i1 %large, label %then, label %end
then:
  store volatile i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
