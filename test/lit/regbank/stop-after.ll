; The pipeline can stop after bank selection, with the operations still generic.
; RUN: %{wavesel} -mcpu=gfx942 -stop-after=wavesel-regbank < %s | FileCheck %s

; CHECK: regBankSelected: true
; CHECK: selected: false
; CHECK: [[PRODUCT:%[0-9]+]]:sgpr(s32) = G_MUL
; CHECK: :vgpr(s32) = G_SUB [[PRODUCT]],
define i32 @mixed(i32 inreg %a, i32 inreg %b, i32 %c) {
  %uniform = mul i32 %a, %b
  %r = sub i32 %uniform, %c
  ret i32 %r
}
