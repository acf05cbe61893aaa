; From gfx10 on, flat_scratch is no operand but a pair of hardware registers.
; RUN: %{wavesel} -mcpu=gfx900 < %s | FileCheck %s --check-prefix=OPERAND
; RUN: %{wavesel} -mcpu=gfx1030 < %s | FileCheck %s

; OPERAND: v_mov_b32_e32 v0, flat_scratch_hi
; CHECK: s_getreg_b32 [[HIGH:s[0-9]+]], hwreg(HW_REG_FLAT_SCR_HI)
; CHECK: v_mov_b32_e32 v0, [[HIGH]]
define i32 @high() {
  %r = call i32 @llvm.read_register.i32(metadata !{!"flat_scratch_hi"})
  ret i32 %r
}

; CHECK: s_setreg_b32 hwreg(HW_REG_FLAT_SCR_LO), s16
; CHECK: s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s17
define void @whole(i64 inreg %base) {
  call void @llvm.write_register.i64(metadata !{!"flat_scratch"}, i64 %base)
  ret void
}
