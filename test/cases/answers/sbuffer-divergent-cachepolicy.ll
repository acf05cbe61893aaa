; A scalar buffer load with a per-lane offset keeps its glc bit, whichever load instruction it
; becomes.
; gpu: gfx1030 gfx1100
; must: buffer_load_\w+ [^\n]*\bglc\b

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @main(<4 x i32> inreg %desc, i32 %index) {
  %offset = shl i32 %index, 2
  %r = call float @llvm.amdgcn.s.buffer.load.f32(<4 x i32> %desc, i32 %offset, i32 1)
  ret float %r
}
