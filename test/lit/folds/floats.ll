; Fused multiply-adds, clamps and byte conversions.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}contract:
; CHECK: v_fma_f32 v0, v0, v1, -v2
define float @contract(float %a, float %b, float %c) {
  %t = fmul contract float %a, %b
  %r = fsub contract float %t, %c
  ret float %r
}

; CHECK-LABEL: {{^}}may_not_contract:
; CHECK: v_mul_f32
; CHECK: v_add_f32
define float @may_not_contract(float %a, float %b, float %c) {
  %t = fmul float %a, %b
  %r = fadd contract float %t, %c
  ret float %r
}

; CHECK-LABEL: {{^}}short_fma:
; CHECK: v_fmaak_f32 v0, v0, v1, 0x41200000
define float @short_fma(float %a, float %b) {
  %r = call float @llvm.fma(float %a, float %b, float 10.0)
  ret float %r
}

; CHECK-LABEL: {{^}}clamp_by_median:
; CHECK: v_add_f32_e64 v0, v0, v1 clamp
define float @clamp_by_median(float %a, float %b) {
  %t = fadd float %a, %b
  %r = call float @llvm.amdgcn.fmed3(float %t, float 0.0, float 1.0)
  ret float %r
}

; CHECK-LABEL: {{^}}float_bounded:
; CHECK: v_med3_f32 v0, v0, 2.0, 4.0
define float @float_bounded(float %a) {
  %t = call nnan float @llvm.maxnum(float %a, float 2.0)
  %r = call nnan float @llvm.minnum(float %t, float 4.0)
  ret float %r
}

; CHECK-LABEL: {{^}}convert_byte:
; CHECK: v_cvt_f32_ubyte2_e32 v0, v0
define float @convert_byte(i32 %a) {
  %t = lshr i32 %a, 16
  %b = and i32 %t, 255
  %r = uitofp i32 %b to float
  ret float %r
}

; CHECK-LABEL: {{^}}half_sources:
; CHECK: v_fma_mix_f32 v0, v0, v0, v1 op_sel:[0,1,0] op_sel_hi:[1,1,0]
define float @half_sources(<2 x half> %a, float %c) {
  %wide = fpext <2 x half> %a to <2 x float>
  %x = extractelement <2 x float> %wide, i32 0
  %y = extractelement <2 x float> %wide, i32 1
  %r = call float @llvm.fma(float %x, float %y, float %c)
  ret float %r
}
