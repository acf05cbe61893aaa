; A reduction's loop comes between a uniform comparison and its branch, which -wavesel-verify accepts.
; RUN: %{wavesel} -mcpu=gfx700 %s -o - | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx700 -O0 %s -o /dev/null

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

; Only LLVM's mark on the branch shows that the lanes which have not returned agree.
; CHECK-LABEL: marked_uniform:
; CHECK: s_cbranch_vcc
define amdgpu_kernel void @marked_uniform(ptr addrspace(1) %out, float %x, float %y) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = uitofp i32 %id to float
  %skips = fcmp ogt float %x, 1.0
  %keeps = fcmp ogt float %y, 1.0
  %leaves = icmp ult i32 %id, 5
  br i1 %skips, label %skip, label %test
skip:
  br label %join
test:
  br i1 %leaves, label %leave, label %choose
leave:
  ret void
choose:
  br i1 %keeps, label %keep, label %add
keep:
  br label %chosen
add:
  %more = fadd float %x, 1.0
  br label %chosen
chosen:
  %either = phi float [ %x, %keep ], [ %more, %add ]
  %most = call float @llvm.amdgcn.wave.reduce.fmax.f32(float %either, i32 1)
  store volatile float %most, ptr addrspace(1) %out
  br label %join
join:
  %limit = phi float [ %x, %skip ], [ %either, %chosen ]
  br label %loop
loop:
  %bytes = bitcast float %own to i32
  %array = alloca i32, i32 %bytes, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %array
  %again = fcmp ogt float %limit, 24.0
  br i1 %again, label %loop, label %end
end:
  ret void
}
