; RUN: %{wavesel} -mcpu=gfx906 -O1 -verify-machineinstrs < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx906 -wavesel-pipeline=lean -verify-machineinstrs < %s | FileCheck %s

; CHECK: s_set_gpr_idx_on m0, gpr_idx(SRC0)
define i32 @f(<8 x i32> %words) {
  %any = extractelement <8 x i32> %words, i32 poison
  ret i32 %any
}
