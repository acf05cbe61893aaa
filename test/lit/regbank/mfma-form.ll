; LLVM's flag for the form of matrix instructions overrides wavesel's choice.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s --check-prefix=VGPR
; RUN: %{wavesel} -mcpu=gfx942 -amdgpu-mfma-vgpr-form=0 < %s | FileCheck %s --check-prefix=AGPR

; VGPR: v_mfma_f32_4x4x1_16b_f32 v[
; AGPR: v_mfma_f32_4x4x1_16b_f32 a[
define <4 x float> @f(float %a, <4 x float> %c) {
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %a, float %a, <4 x float> %c, i32 0, i32 0, i32 0)
  ret <4 x float> %r
}
