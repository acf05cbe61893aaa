; The printer shows each value's bits, and refuses MIR that is not legal.
; RUN: %{wavesel} -mcpu=gfx942 -stop-after=wavesel-legalize < %s -o %t.mir
; RUN: %{stage} -mcpu=gfx942 -run-pass=wavesel-print-known-bits %t.mir 2>&1 >%t | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx942 -stop-after=irtranslator < %s -o %t.mir
; RUN: not %{stage} -mcpu=gfx942 -run-pass=wavesel-print-known-bits %t.mir 2>&1 \
; RUN:   | FileCheck %s --check-prefix=RAW

; CHECK: known bits of first:
; CHECK: ???????????????????????????????1 sign bits 22, llvm.amdgcn.readfirstlane
; RAW: needs the output of wavesel-legalize
define i32 @first(i32 %x) {
  %top = ashr i32 %x, 21
  %odd = or i32 %top, 1
  %r = call i32 @llvm.amdgcn.readfirstlane(i32 %odd)
  ret i32 %r
}
