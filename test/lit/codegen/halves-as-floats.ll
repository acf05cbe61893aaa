; Before gfx8, a half or a bfloat crosses a function's border as a float.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx700 < %s | FileCheck %s

; CHECK-LABEL: {{^}}shader:
; CHECK: v_cvt_f32_f16_e32 v0, s0
define amdgpu_ps half @shader(i32 inreg %bits) {
  %low = trunc i32 %bits to i16
  %r = bitcast i16 %low to half
  ret half %r
}

; CHECK-LABEL: {{^}}bits:
; CHECK: v_lshrrev_b32_e32 v0, 16, v0
define i16 @bits(bfloat %a) {
  %r = bitcast bfloat %a to i16
  ret i16 %r
}

; CHECK-LABEL: {{^}}tail:
; CHECK-NOT: {{v_cvt|s_swappc}}
; CHECK: s_setpc_b64
define {half, bfloat} @tail(<2 x half> %a) {
  %r = musttail call {half, bfloat} @other(<2 x half> %a)
  ret {half, bfloat} %r
}
declare hidden {half, bfloat} @other(<2 x half>)

; CHECK-LABEL: {{^}}unused_input:
; CHECK: v_add_f32_e32 v0, 1.0, v0
define amdgpu_ps float @unused_input(half %a, float %b) {
  %r = fadd float %b, 1.0
  ret float %r
}
