; wavesel replaces every pass between the IRTranslator and finalize-isel, and only on request.
; DEFINE: %{passes} = %{wavesel} -mcpu=gfx942 -verify-machineinstrs=0 -debug-pass=Arguments -o %t.s
; RUN: %{passes} -wavesel-verify=0 < %s 2>&1 | FileCheck %s
; RUN: %{passes} -wavesel-verify=0 < %s -O0 2>&1 | FileCheck %s
; CHECK: -wavesel-prepare
; CHECK-SAME: -irtranslator -wavesel-restore -wavesel-legalize -wavesel-regbank -wavesel-select
; CHECK-SAME: {{^( -reset-machine-function)?}} -finalize-isel

; RUN: %{passes} < %s 2>&1 | FileCheck %s --check-prefix=VERIFY
; VERIFY: -wavesel-select -wavesel-verify

; RUN: %{stage} -mcpu=gfx942 -debug-pass=Arguments < %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=-wavesel-
; PLAIN: -amdgpu-isel

define i32 @sum(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}
