; A pipeline cannot be resumed, which is said plainly; the stages run on MIR with -run-pass.
; RUN: %{wavesel} -mcpu=gfx942 -stop-after=irtranslator %s -o %t.mir
; RUN: not %{wavesel} -mcpu=gfx942 -start-after=irtranslator %t.mir -o - 2>&1 | FileCheck %s
; RUN: not %{wavesel} -mcpu=gfx942 -start-before=wavesel-select %s -o - 2>&1 | FileCheck %s
; CHECK: wavesel cannot resume a pipeline; {{.*}} -run-pass

; RUN: %{stage} -mcpu=gfx942 -run-pass=wavesel-legalize,wavesel-regbank,wavesel-select %t.mir \
; RUN:   | FileCheck %s --check-prefix=MIR
; MIR: V_ADD3_U32

define i32 @sum(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}
