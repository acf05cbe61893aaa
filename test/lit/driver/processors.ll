; What sets a processor apart from others of its generation.
; RUN: split-file %s %t

; While a workgroup spans two compute units, gfx101x misreads LDS unless the words are aligned as one.
; RUN: %{wavesel} -mcpu=gfx1010 < %t/flat.ll | FileCheck %s --check-prefix=WORDS
; RUN: %{wavesel} -mcpu=gfx1010 -mattr=+cumode < %t/flat.ll | FileCheck %s --check-prefix=WHOLE
; RUN: %{wavesel} -mcpu=gfx1031 < %t/flat.ll | FileCheck %s --check-prefix=WHOLE
; WORDS-COUNT-2: flat_load_dword v
; WHOLE: flat_load_dwordx2

; gfx1013 scatters five addresses at most.
; RUN: %{wavesel} -mcpu=gfx1013 < %t/ray.ll | FileCheck %s --check-prefix=RAY
; RAY: image_bvh_intersect_ray v[{{[0-9:]+}}], v[{{[0-9:]+}}], s[

; The members of this family differ in their 8-bit floats, so it has none.
; RUN: not %{wavesel} -mcpu=gfx9-4-generic -global-isel-abort=1 < %t/fp8.ll 2>&1 | FileCheck %s --check-prefix=FP8
; RUN: %{wavesel} -mcpu=gfx942 < %t/fp8.ll | grep v_mfma_f32_16x16x32_fp8_fp8
; FP8: wavesel cannot select llvm.amdgcn.mfma.f32.16x16x32.fp8.fp8

;--- flat.ll
define i64 @flat(ptr %p) {
  %v = load i64, ptr %p, align 4
  ret i64 %v
}

;--- ray.ll
define <4 x i32> @ray(i32 %node, float %extent, <3 x float> %from, <3 x float> %to, <4 x i32> inreg %tree) {
  %r = call <4 x i32> @llvm.amdgcn.image.bvh.intersect.ray.i32.v3f32(i32 %node, float %extent, <3 x float> %from, <3 x float> %to, <3 x float> %from, <4 x i32> %tree)
  ret <4 x i32> %r
}

;--- fp8.ll
define <4 x float> @product(i64 %a, i64 %b, <4 x float> %c) {
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x32.fp8.fp8(i64 %a, i64 %b, <4 x float> %c, i32 0, i32 0, i32 0)
  ret <4 x float> %r
}
