; A matrix multiply whose operands are bfloat vectors compiles to the bf16 MFMA instruction.
; gpu: gfx950
; must: v_mfma_f32_16x16x32_bf16

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %as, ptr addrspace(1) %bs) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a.p = getelementptr <8 x bfloat>, ptr addrspace(1) %as, i32 %id
  %a = load <8 x bfloat>, ptr addrspace(1) %a.p
  %b.p = getelementptr <8 x bfloat>, ptr addrspace(1) %bs, i32 %id
  %b = load <8 x bfloat>, ptr addrspace(1) %b.p
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.bf16(<8 x bfloat> %a, <8 x bfloat> %b, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %out.p = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %id
  store <4 x float> %r, ptr addrspace(1) %out.p
  ret void
}
