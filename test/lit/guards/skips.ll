; The jump over a short branch stays if a matrix product is in it.
; RUN: %{wavesel} -mcpu=gfx1201 %s -o - | FileCheck %s

; CHECK: s_cbranch_execz
; CHECK-NEXT: %then
; CHECK-NEXT: v_wmma_i32_16x16x16_iu4
define <8 x i32> @product(<8 x i32> %sum, i32 %a, i1 %taken) {
entry:
  br i1 %taken, label %then, label %join, !prof !0
then:
  %more = call <8 x i32> @llvm.amdgcn.wmma.i32.16x16x16.iu4(i1 false, i32 %a, i1 false, i32 %a, <8 x i32> %sum, i1 false)
  br label %join
join:
  %result = phi <8 x i32> [ %sum, %entry ], [ %more, %then ]
  ret <8 x i32> %result
}

!0 = !{!"branch_weights", i32 1000, i32 1}
