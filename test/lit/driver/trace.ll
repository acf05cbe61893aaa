; The trace has one line for each instruction, users first.
; RUN: %{wavesel} -mcpu=gfx942 -wavesel-trace < %s -o %t 2>&1 | FileCheck %s

; CHECK: {{^}}rule V_SUB_U32_e64: {{.*}} = V_SUB_U32_e64
; CHECK-NEXT: {{^}}rule V_MUL_LO_U32_e64: {{.*}} = V_MUL_LO_U32_e64
define i32 @two(i32 %a, i32 %b) {
  %t = mul i32 %a, %b
  %r = sub i32 %t, %b
  ret i32 %r
}
