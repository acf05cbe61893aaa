; The sources v0 and v2 are both even, and so are v4 and v6.
; RUN: %{wavesel} -mcpu=gfx1150 < %s | FileCheck %s --check-prefix=APART
; APART-NOT: v_dual
; RUN: %{wavesel} -mcpu=gfx1200 < %s | FileCheck %s --check-prefix=DUAL
; DUAL: v_dual

define { float, float } @f(float %a, float %b, float %c, float %d, float %e, float %f, float %g) {
  %x = fmul float %a, %e
  %y = fadd float %c, %g
  %r = insertvalue { float, float } poison, float %x, 0
  %s = insertvalue { float, float } %r, float %y, 1
  ret { float, float } %s
}
