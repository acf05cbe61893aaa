; The lean pipeline leaves out optional passes, and none that correctness needs.
; RUN: %{wavesel} -mcpu=gfx1100 -wavesel-pipeline=lean -debug-pass=Arguments -filetype=null < %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=-slsr --implicit-check-not=-postmisched
; CHECK: -wavesel-select
; CHECK-SAME: -si-wqm
; CHECK-SAME: -si-memory-legalizer
; CHECK-SAME: -si-insert-waitcnts
; CHECK-SAME: -si-mode-register
; CHECK-SAME: -post-RA-hazard-rec
; CHECK-SAME: -amdgpu-wait-sgpr-hazards

; RUN: not %{wavesel} -mcpu=gfx1100 -wavesel-pipeline=thin < %s 2>&1 | FileCheck %s --check-prefix=BAD
; BAD: Cannot find option named 'thin'

define void @f() {
  ret void
}
