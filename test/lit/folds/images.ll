; Image loads ask only for what is used.
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: narrow_dmask:
; CHECK: image_load v[{{[0-9:]+}}], {{.*}} dmask:0xa
define float @narrow_dmask(<8 x i32> inreg %image, i32 %x) {
  %texel = call <4 x float> @llvm.amdgcn.image.load.mip.1d(i32 15, i32 %x, i32 0, <8 x i32> %image, i32 0, i32 0)
  %green = extractelement <4 x float> %texel, i32 1
  %alpha = extractelement <4 x float> %texel, i32 3
  %r = fmul float %green, %alpha
  ret float %r
}
