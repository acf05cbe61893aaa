; Values of which only some bits are wanted.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s --implicit-check-not=v_bfe --implicit-check-not=v_and
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s --implicit-check-not=v_bfe --implicit-check-not=v_and

; CHECK-LABEL: {{^}}clamp:
; CHECK: v_med3_i16
define void @clamp(i16 %a, ptr addrspace(1) %p) {
  %x = call i16 @llvm.smax.i16(i16 %a, i16 12)
  %y = call i16 @llvm.smin.i16(i16 %x, i16 17)
  store i16 %y, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}smaller:
; CHECK: v_pk_min_u16
define void @smaller(i16 %a, i16 %b, ptr addrspace(1) %p) {
  %x = call i16 @llvm.umin.i16(i16 %a, i16 %b)
  %y = add i16 %x, 3
  store i16 %y, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}ordered:
; CHECK: v_cmp_lt_i16
define i32 @ordered(i16 %a, i16 %b, i32 %x, i32 %y) {
  %c = icmp slt i16 %a, %b
  %r = select i1 %c, i32 %x, i32 %y
  ret i32 %r
}

; CHECK-LABEL: {{^}}masked_term:
; CHECK: v_add
define void @masked_term(i32 %a, i32 %b, ptr addrspace(1) %p) {
  %x = and i32 %a, 1023
  %s = add i32 %x, %b
  %t = trunc i32 %s to i8
  store i8 %t, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}narrow_division:
; CHECK-NOT: v_rcp
; CHECK: v_mul_hi_u32
define i64 @narrow_division(i32 %a) {
  %w = zext i32 %a to i64
  %r = udiv i64 %w, 7
  ret i64 %r
}

; CHECK-LABEL: {{^}}high_word:
; CHECK: v_mul_hi_u32
define i32 @high_word(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %p = mul i64 %x, %y
  %h = lshr i64 %p, 32
  %r = trunc i64 %h to i32
  ret i32 %r
}
