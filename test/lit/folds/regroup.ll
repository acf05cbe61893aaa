; Chains regrouped for the scalar unit, and floats that are constants.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s

; CHECK-LABEL: {{^}}two_scalars:
; CHECK: s_add_i32
; CHECK: v_add_u32
; CHECK-NOT: v_add
; CHECK: s_setpc
define i32 @two_scalars(i32 %v, i32 inreg %a, i32 inreg %b) {
  %t = add i32 %v, %a
  %r = add i32 %t, %b
  ret i32 %r
}

; CHECK-LABEL: {{^}}two_factors:
; CHECK: s_mul_i32
define i32 @two_factors(i32 %v, i32 inreg %a, i32 inreg %b) {
  %t = mul i32 %v, %a
  %r = mul i32 %t, %b
  ret i32 %r
}

; CHECK-LABEL: {{^}}one_bound:
; CHECK-DAG: v_cmp_gt_i32
; CHECK-DAG: v_min_i32
; CHECK-DAG: v_cmp_le_i32
; CHECK-NOT: v_cmp
; CHECK: s_setpc
define i1 @one_bound(i32 %x, i32 %y, i32 inreg %low, i32 inreg %high) {
  %a = icmp sge i32 %x, %low
  %b = icmp slt i32 %x, %high
  %c = icmp sge i32 %y, %low
  %t = and i1 %a, %b
  %r = and i1 %t, %c
  ret i1 %r
}

; CHECK-LABEL: {{^}}constant_divisor:
; CHECK-NOT: v_rcp
; CHECK: v_mul_f32_e32 v0, 0x3e000000, v0
define float @constant_divisor(float %x) {
  %r = fdiv afn float %x, 8.0
  ret float %r
}

; CHECK-LABEL: {{^}}one_lane:
; CHECK-NOT: v_pk
; CHECK: v_fma_f32
define float @one_lane(<2 x float> %x, <2 x float> %y, <2 x float> %z) {
  %p = fmul contract <2 x float> %x, %y
  %s = fadd contract <2 x float> %p, %z
  %r = extractelement <2 x float> %s, i32 1
  ret float %r
}
