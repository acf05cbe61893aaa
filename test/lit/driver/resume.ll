; A pipeline can be resumed from MIR, at LLVM's passes and at wavesel's.
; DEFINE: %{at} =
; DEFINE: %{resume} = %{wavesel} -mcpu=gfx942 -stop-after=%{at} %s -o %t.mir && \
; DEFINE:   %{wavesel} -mcpu=gfx942 -start-after=%{at} %t.mir -o - | FileCheck %s
; REDEFINE: %{at} = irtranslator
; RUN: %{resume}
; REDEFINE: %{at} = wavesel-legalize
; RUN: %{resume}
; RUN: %{wavesel} -mcpu=gfx942 -start-before=wavesel-regbank %t.mir -o - | FileCheck %s
; REDEFINE: %{at} = wavesel-select
; RUN: %{resume}
; CHECK: v_add3_u32

; RUN: not %{wavesel} -mcpu=gfx942 -start-after=wavesel-select -x mir < %t.mir 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PIPE
; PIPE: give llc a file, not a pipe

; RUN: %{wavesel} -mcpu=gfx942 -stop-before=wavesel-legalize %s -o %t.mir
; RUN: %{stage} -mcpu=gfx942 -run-pass=wavesel-legalize,wavesel-regbank,wavesel-select %t.mir \
; RUN:   | FileCheck %s --check-prefix=MIR
; MIR: V_ADD3_U32

define i32 @sum(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}
