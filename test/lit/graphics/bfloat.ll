; Buffers and images take bfloats, which the IRTranslator refuses.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 < %s | FileCheck %s

; CHECK: buffer_load_b32
; CHECK: buffer_atomic_pk_add_bf16
; CHECK: image_atomic_pk_add_bf16
define amdgpu_ps <2 x bfloat> @chain(<4 x i32> inreg %buffer, <8 x i32> inreg %image, i32 %at) {
  %a = call <2 x bfloat> @llvm.amdgcn.raw.buffer.load(<4 x i32> %buffer, i32 %at, i32 0, i32 0)
  %b = call <2 x bfloat> @llvm.amdgcn.raw.buffer.atomic.fadd(<2 x bfloat> %a, <4 x i32> %buffer, i32 %at, i32 0, i32 0)
  %c = call <2 x bfloat> @llvm.amdgcn.image.atomic.pk.add.bf16.1d(<2 x bfloat> %b, i32 %at, <8 x i32> %image, i32 0, i32 0)
  ret <2 x bfloat> %c
}
