; The pipeline can stop after the legalizer, with no banks chosen yet.
; RUN: %{wavesel} -mcpu=gfx942 -stop-after=wavesel-legalize < %s | FileCheck %s

; CHECK: legalized: true
; CHECK: regBankSelected: false
; CHECK-COUNT-3: :_(s32) = G_MUL
define <3 x i32> @product(<3 x i32> %a, <3 x i32> %b) {
  %r = mul <3 x i32> %a, %b
  ret <3 x i32> %r
}
