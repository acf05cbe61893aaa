; A comparison is inverted where that saves an instruction or a long encoding.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; The inverse is true for NaN.
; CHECK-LABEL: {{^}}inverted_compare:
; CHECK: v_cmp_nlt_f32
; CHECK-NOT: s_xor
; CHECK: s_and_b{{32|64}}
define i32 @inverted_compare(float %a, float %b) {
  %t = fcmp olt float %a, %b
  %n = xor i1 %t, true
  %o = fcmp one float %a, 1.0
  %both = and i1 %n, %o
  %r = zext i1 %both to i32
  ret i32 %r
}

; CHECK-LABEL: {{^}}swapped_select:
; CHECK: v_cmp_ge_u32
; CHECK: v_cndmask_b32_e32 v0, 7, v2
define i32 @swapped_select(i32 %a, i32 %b, i32 %c) {
  %t = icmp ult i32 %a, %b
  %r = select i1 %t, i32 7, i32 %c
  ret i32 %r
}
