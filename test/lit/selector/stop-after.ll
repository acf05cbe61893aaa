; The pipeline can stop after the selector.
; RUN: %{wavesel} -mcpu=gfx942 -stop-after=wavesel-select < %s | FileCheck %s

; CHECK: {{^}}selected: true
; CHECK: [[PRODUCT:%[0-9]+]]:sreg_32{{.*}} = S_MUL_I32
; CHECK: :vgpr_32 = V_SUB_U32_e64 [[PRODUCT]],
define i32 @mixed(i32 inreg %a, i32 inreg %b, i32 %c) {
  %uniform = mul i32 %a, %b
  %r = sub i32 %uniform, %c
  ret i32 %r
}
