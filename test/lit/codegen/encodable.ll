; Operands that an instruction's short or SDWA form cannot take on every GPU.
; RUN: %{wavesel} -mcpu=gfx942 < %s | tee %t | FileCheck %s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=null %t

; CHECK-LABEL: {{^}}legacy_literal:
; CHECK: v_mul_legacy_f32 v0, v0, s{{[0-9]+}}
define float @legacy_literal(float %x) {
  %r = call float @llvm.amdgcn.fmul.legacy(float %x, float 1234.5)
  ret float %r
}

; CHECK-LABEL: {{^}}scalar_field:
; CHECK: v_cndmask_b32_sdwa v{{[0-9]+}}, v{{[0-9]+}}, v{{[0-9]+}}, vcc
define i32 @scalar_field(i32 inreg %a, i32 %b, i32 %c) {
  %x = lshr i32 %a, 16
  %y = lshr i32 %b, 16
  %is = icmp ugt i32 %c, 2
  %r = select i1 %is, i32 %x, i32 %y
  ret i32 %r
}
