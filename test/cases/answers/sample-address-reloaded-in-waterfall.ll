; gpu: gfx900 gfx1100
; flags: -wavesel-pipeline=lean
; expect: A sample in a waterfall loop reads its address in lanes that are off, so that address is not reloaded in the loop.
; must-not: s_and_saveexec.*\n(?:(?!.*s_cbranch_execnz).*\n)*?.*Folded Reload

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps <4 x float> @k(ptr addrspace(4) inreg %t, <4 x i32> inreg %s, i32 %i, float %x, float %y) "amdgpu-num-vgpr"="24" {
  %n = and i32 %i, 1
  %p = getelementptr <8 x i32>, ptr addrspace(4) %t, i32 %n
  %d = load <8 x i32>, ptr addrspace(4) %p
  %x0 = fadd float %x, 1.0
  %y0 = fmul float %y, 2.0
  %x1 = fadd float %x, 2.0
  %y1 = fmul float %y, 3.0
  %x2 = fadd float %x, 3.0
  %y2 = fmul float %y, 4.0
  %x3 = fadd float %x, 4.0
  %y3 = fmul float %y, 5.0
  %x4 = fadd float %x, 5.0
  %y4 = fmul float %y, 6.0
  %x5 = fadd float %x, 6.0
  %y5 = fmul float %y, 7.0
  %r0 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %x0, float %y0, <8 x i32> %d, <4 x i32> %s, i1 0, i32 0, i32 0)
  %r1 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %x1, float %y1, <8 x i32> %d, <4 x i32> %s, i1 0, i32 0, i32 0)
  %r2 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %x2, float %y2, <8 x i32> %d, <4 x i32> %s, i1 0, i32 0, i32 0)
  %r3 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %x3, float %y3, <8 x i32> %d, <4 x i32> %s, i1 0, i32 0, i32 0)
  %r4 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %x4, float %y4, <8 x i32> %d, <4 x i32> %s, i1 0, i32 0, i32 0)
  %r5 = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %x5, float %y5, <8 x i32> %d, <4 x i32> %s, i1 0, i32 0, i32 0)
  %a1 = fadd <4 x float> %r0, %r1
  %a2 = fadd <4 x float> %a1, %r2
  %a3 = fadd <4 x float> %a2, %r3
  %a4 = fadd <4 x float> %a3, %r4
  %a5 = fadd <4 x float> %a4, %r5
  ret <4 x float> %a5
}
