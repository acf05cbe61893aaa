; wavesel replaces every pass between the IRTranslator and finalize-isel, and only on request.
; RUN: %{wavesel} -mcpu=gfx942 -verify-machineinstrs=0 -debug-pass=Arguments < %s -o %t 2>&1 \
; RUN:   | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx942 -verify-machineinstrs=0 -debug-pass=Arguments < %s -o %t -O0 2>&1 \
; RUN:   | FileCheck %s
; CHECK: -wavesel-prepare
; CHECK-SAME: -irtranslator -wavesel-restore -wavesel-legalize -wavesel-regbank -wavesel-select
; CHECK-SAME: {{^( -reset-machine-function)?}} -finalize-isel

; RUN: %{stage} -mcpu=gfx942 -debug-pass=Arguments < %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=-wavesel-
; PLAIN: -amdgpu-isel

define i32 @sum(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}
