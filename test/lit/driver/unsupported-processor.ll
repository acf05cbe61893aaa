; A processor that wavesel does not support is an error, or the DAG's job.
; RUN: rm -f %t.s
; RUN: not %{wavesel} -mcpu=gfx1250 -global-isel-abort=1 %s -o %t.s 2>&1 | FileCheck %s
; RUN: not test -e %t.s
; CHECK: wavesel cannot select {{.*}}supported processors are {{.*}} to gfx1201
; CHECK-SAME: on gfx1250 (in function: sum)

; RUN: %{wavesel} -mcpu=gfx1250 -global-isel-abort=2 < %s 2> %t | FileCheck %s --check-prefix=CODE
; RUN: FileCheck %s --check-prefix=WARNING < %t
; CODE: v_add3_u32
; WARNING: warning: Instruction selection used fallback path for sum

define i32 @sum(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}
