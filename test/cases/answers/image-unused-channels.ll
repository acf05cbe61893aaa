; Only the green and alpha channels of the texel are used, so the load asks for only those two.
; gpu: gfx1030 gfx1100
; must: image_load [^\n]*dmask:0xa\b

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @main(<8 x i32> inreg %image, i32 %x, i32 %y) {
  %texel = call <4 x float> @llvm.amdgcn.image.load.2d.v4f32.i32.v8i32(i32 15, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  %green = extractelement <4 x float> %texel, i32 1
  %alpha = extractelement <4 x float> %texel, i32 3
  %r = fmul float %green, %alpha
  ret float %r
}
