; The amount of a 64-bit shift leaves the last VGPR of the last block of eight.
; RUN: %{wavesel} -mcpu=gfx942 -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: apart:
; CHECK: v_mov_b32_e32 v0, v7
; CHECK: v_lshlrev_b64 v[0:1], v0, v[2:3]
define i64 @apart(i64 %unused, i64 %x, [3 x i32] %others, i32 %n) {
  %amount = zext i32 %n to i64
  %r = shl i64 %x, %amount
  ret i64 %r
}

; CHECK-LABEL: in_place:
; CHECK: v_swap_b32 v7, v3
; CHECK: v_ashrrev_i64 v[0:1], v3, v[0:1]
; CHECK: v_swap_b32 v7, v3
define i64 @in_place(i64 %x, [5 x i32] %others, i32 %n) {
  %amount = zext i32 %n to i64
  %r = ashr i64 %x, %amount
  ret i64 %r
}

; CHECK-LABEL: by_its_own_half:
; CHECK: v_swap_b32 v7, v1
; CHECK: v_swap_b32 v6, v0
; CHECK: v_lshrrev_b64 v[0:1], v1, v[0:1]
; CHECK: v_swap_b32 v6, v0
; CHECK: v_swap_b32 v7, v1
define void @by_its_own_half() {
  %x = call i64 asm sideeffect "", "={v[6:7]}"()
  %amount = lshr i64 %x, 32
  %r = lshr i64 %x, %amount
  call void asm sideeffect "", "{v[6:7]}"(i64 %r)
  ret void
}

; CHECK-LABEL: not_last:
; CHECK: v_lshlrev_b64 v[0:1], v7, v[0:1]
define { i64, i32 } @not_last(i64 %x, [5 x i32] %others, i32 %n, i32 %next) {
  %amount = zext i32 %n to i64
  %r = shl i64 %x, %amount
  %first = insertvalue { i64, i32 } poison, i64 %r, 0
  %both = insertvalue { i64, i32 } %first, i32 %next, 1
  ret { i64, i32 } %both
}
