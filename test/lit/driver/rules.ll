; Rules can be traced and listed, and the optional ones turned off.
; RUN: %{wavesel} -mcpu=gfx942 -wavesel-trace < %s -o %t 2>&1 | FileCheck %s --check-prefix=TRACE
; TRACE: rule add3: {{.*}} = V_ADD3_U32

; RUN: %{wavesel} -mcpu=gfx942 -wavesel-list-rules < %s -o %t 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LIST
; LIST: optional add3
; LIST-NOT: optional xor3
; LIST: required add-64

; RUN: %{wavesel} -mcpu=gfx942 -wavesel-disable-rule=or3,add3 < %s | FileCheck %s --check-prefix=OFF
; OFF-COUNT-2: v_add_u32

; RUN: not %{wavesel} -mcpu=gfx942 -wavesel-disable-rule=add4 < %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=UNKNOWN
; UNKNOWN: there is no rule 'add4'

; RUN: not %{wavesel} -mcpu=gfx942 -wavesel-disable-rule=add-64 < %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REQUIRED
; REQUIRED: 'add-64' is not optional

define i32 @sum(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}
