; The unfused multiply-add flushes denormals, so it is exact only in that mode.
; RUN: %{wavesel} -mcpu=gfx900 < %s | FileCheck %s

; CHECK-LABEL: flushing:
; CHECK: v_ma{{[cd]}}_f32
define float @flushing(float %a, float %b, float %c) "denormal-fp-math-f32"="preserve-sign" {
  %p = fmul float %a, %b
  %r = fadd float %p, %c
  ret float %r
}

; CHECK-LABEL: keeping:
; CHECK: v_mul_f32
; CHECK: v_add_f32
define float @keeping(float %a, float %b, float %c) {
  %p = fmul float %a, %b
  %r = fadd float %p, %c
  ret float %r
}
