; The accumulator stays in one register file for the whole loop, with no copies between AGPRs and
; VGPRs inside it.
; gpu: gfx908 gfx90a
; must: v_mfma_f32_16x16x4
; must-not: (?m)^(\.LBB\d+_\d+):(?:(?!^\.LBB)[\s\S])*?v_accvgpr_(?:read|write)(?:(?!^\.LBB)[\s\S])*?s_cbranch_\w+ \1$

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %as, ptr addrspace(1) %bs, i32 %steps) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop

loop:
  %n = phi i32 [ 0, %entry ], [ %n.next, %loop ]
  %acc = phi <4 x float> [ zeroinitializer, %entry ], [ %acc.next, %loop ]
  %row = shl i32 %n, 6
  %at = add i32 %row, %id
  %a.p = getelementptr float, ptr addrspace(1) %as, i32 %at
  %a = load float, ptr addrspace(1) %a.p
  %b.p = getelementptr float, ptr addrspace(1) %bs, i32 %at
  %b = load float, ptr addrspace(1) %b.p
  %acc.next = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %a, float %b, <4 x float> %acc, i32 0, i32 0, i32 0)
  %n.next = add i32 %n, 1
  %more = icmp ult i32 %n.next, %steps
  br i1 %more, label %loop, label %exit

exit:
  %out.p = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %id
  store <4 x float> %acc.next, ptr addrspace(1) %out.p
  ret void
}
