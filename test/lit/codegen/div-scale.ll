; The first source of div_scale is the very same operand as the second or the third.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}undefined:
; CHECK: v_div_scale_f32 v0, {{[^,]+}}, [[N:[^,]+]], v0, [[N]]{{$}}
define float @undefined(float %d) {
  %pair = call {float, i1} @llvm.amdgcn.div.scale(float undef, float %d, i1 true)
  %r = extractvalue {float, i1} %pair, 0
  ret float %r
}

; CHECK-LABEL: {{^}}literal_and_scalar:
; CHECK: v_div_scale_f32 v0, {{[^,]+}}, [[N:[^,]+]], {{[^,]+}}, [[N]]{{$}}
define float @literal_and_scalar(float inreg %d) {
  %pair = call {float, i1} @llvm.amdgcn.div.scale(float 1000.0, float %d, i1 true)
  %r = extractvalue {float, i1} %pair, 0
  ret float %r
}

; It has a modifier for negation, but none for the absolute value.
; CHECK-LABEL: {{^}}modifiers:
; CHECK: v_and_b32_e32 [[N:v[0-9]+]], 0x7fffffff, v0
; CHECK: v_div_scale_f32 v0, {{[^,]+}}, -v1, -v1, [[N]]
define float @modifiers(float %n, float %d) {
  %size = call float @llvm.fabs(float %n)
  %negated = fneg float %d
  %pair = call {float, i1} @llvm.amdgcn.div.scale(float %size, float %negated, i1 false)
  %r = extractvalue {float, i1} %pair, 0
  ret float %r
}
