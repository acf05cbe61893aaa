; A function with a strict mode has `optnone` for one pass only.
; RUN: %{wavesel} -mcpu=gfx900 -stop-after=phi-node-elimination \
; RUN:   < %S/../../cases/answers/whole-wave-value-over-an-arm.ll | FileCheck %s --implicit-check-not=optnone

; CHECK: STRICT_WWM
