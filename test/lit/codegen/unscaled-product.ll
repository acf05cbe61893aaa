; Two scales of zero ask for the product without scales, whichever of their bytes are chosen.
; RUN: %{wavesel} -mcpu=gfx950 < %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: unscaled:
; CHECK: v_mfma_f32_16x16x128_f8f6f4 {{.*}}] cbsz:4{{$}}
define <4 x float> @unscaled(<4 x i32> %a, <8 x i32> %b, <4 x float> %c) {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<4 x i32> %a, <8 x i32> %b, <4 x float> %c, i32 4, i32 0, i32 1, i32 0, i32 2, i32 0)
  ret <4 x float> %r
}

; CHECK-LABEL: scaled:
; CHECK: v_mfma_scale_f32_16x16x128_f8f6f4 {{.*}} op_sel:[1,0,0] op_sel_hi:[0,1,0] cbsz:4{{$}}
define <4 x float> @scaled(<4 x i32> %a, <8 x i32> %b, <4 x float> %c, i32 %s) {
  %r = call <4 x float> @llvm.amdgcn.mfma.scale.f32.16x16x128.f8f6f4(<4 x i32> %a, <8 x i32> %b, <4 x float> %c, i32 4, i32 0, i32 1, i32 %s, i32 2, i32 0)
  ret <4 x float> %r
}
