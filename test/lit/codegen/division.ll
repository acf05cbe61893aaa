; Division is as accurate as the IR asks, in each denormal mode.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,GFX11

; CHECK-LABEL: {{^}}denormals_kept:
; CHECK-NOT: {{s_setreg|s_denorm_mode}}
; CHECK: v_div_fmas_f32
; CHECK: v_div_fixup_f32
define float @denormals_kept(float %a, float %b) {
  %r = fdiv float %a, %b
  ret float %r
}

; The refinement needs denormals, so they are turned on around it.
; CHECK-LABEL: {{^}}denormals_flushed:
; GFX9: s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, {{2\), 3|4\), 15}}
; GFX11: s_denorm_mode 15
; CHECK: v_fma_f32
; GFX9: s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, {{2\), 0|4\), 12}}
; GFX11: s_denorm_mode 12
; CHECK-NOT: v_fma_f32
; CHECK: v_div_fmas_f32
define float @denormals_flushed(float %a, float %b) #0 {
  %r = fdiv float %a, %b
  ret float %r
}

; CHECK-LABEL: {{^}}mode_unknown:
; CHECK: s_getreg_b32 [[MODE:s[0-9]+]], hwreg(HW_REG_MODE, 4, 2)
; CHECK: v_fma_f32
; CHECK: s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), [[MODE]]
; CHECK: v_div_fmas_f32
define float @mode_unknown(float %a, float %b) #1 {
  %r = fdiv float %a, %b
  ret float %r
}

; CHECK-LABEL: {{^}}approximate:
; CHECK-NOT: v_div
; CHECK: v_rcp_f32
; CHECK: v_mul_f32
; CHECK-NOT: v_div
define float @approximate(float %a, float %b) {
  %r = fdiv afn float %a, %b
  ret float %r
}

; CHECK-LABEL: {{^}}double:
; CHECK-NOT: {{s_setreg|s_denorm_mode}}
; CHECK: v_div_fixup_f64
define double @double(double %a, double %b) #0 {
  %r = fdiv double %a, %b
  ret double %r
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign" }
attributes #1 = { "denormal-fp-math-f32"="dynamic" }
