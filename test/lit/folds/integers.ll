; Narrow multiplies, multiply-adds and 64-bit sums.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,GFX11

; LLVM narrows such multiplies on IR, but does not know the range of this count.
; CHECK-LABEL: {{^}}mul_24:
; CHECK: v_mul_u32_u24
define i32 @mul_24(i32 %a) {
  %n = call i32 @llvm.amdgcn.mbcnt.lo(i32 %a, i32 0)
  %w = zext i32 %n to i64
  %t = mul i64 %w, 77
  %r = trunc i64 %t to i32
  ret i32 %r
}

; CHECK-LABEL: {{^}}mul_25:
; CHECK-NOT: _u24
; CHECK: v_mul_lo_u32
define i32 @mul_25(i32 %a, i32 %b) {
  %x = lshr i32 %a, 7
  %y = lshr i32 %b, 8
  %r = mul i32 %x, %y
  ret i32 %r
}

; CHECK-LABEL: {{^}}mul_add:
; CHECK: v_mad_u64_u32 v[0:1], {{.*}}, v[2:3]
define i32 @mul_add(i32 %a, i32 %b, i32 %c) {
  %t = mul i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}add_boolean:
; CHECK: v_cmp_lt_u32
; CHECK-NOT: v_cndmask
; CHECK: v_add{{c_co|_co_ci}}_u32
define i32 @add_boolean(i32 %a, i32 %b, i32 %c) {
  %t = icmp ult i32 %a, %b
  %z = zext i1 %t to i32
  %r = add i32 %z, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}scalar_shift_add:
; CHECK: s_lshl3_add_u32 s0, s0, s1
define i32 @scalar_shift_add(i32 inreg %a, i32 inreg %b) {
  %t = shl i32 %a, 3
  %r = add i32 %t, %b
  ret i32 %r
}

; CHECK-LABEL: {{^}}low_word_only:
; CHECK: v_sub_{{(nc_)?}}u32_e32 v0, v0, v2
; CHECK-NEXT: s_setpc
define i32 @low_word_only(i64 %a, i64 %b) {
  %t = sub i64 %a, %b
  %r = trunc i64 %t to i32
  ret i32 %r
}

; CHECK-LABEL: {{^}}wide_mul_add:
; CHECK: v_mad_i64_i32 {{.*}}, v[2:3]
; CHECK-NOT: add_
define i64 @wide_mul_add(i32 %a, i32 %b, i64 %c) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %t = mul i64 %x, %y
  %r = add i64 %t, %c
  ret i64 %r
}

; CHECK-LABEL: {{^}}indexed_address:
; CHECK: v_mad_i64_i32 {{.*}}, 32, v[0:1]
define ptr @indexed_address(ptr %p, i32 %i) {
  %r = getelementptr [8 x i32], ptr %p, i32 %i
  ret ptr %r
}

; CHECK-LABEL: {{^}}shift_add_64:
; GFX9: v_lshl_add_u64 v[0:1], v[0:1], 3, v[2:3]
; GFX11: v_lshlrev_b64
define i64 @shift_add_64(i64 %a, i64 %b) {
  %t = shl i64 %a, 3
  %r = add i64 %t, %b
  ret i64 %r
}

; CHECK-LABEL: {{^}}native_add_64:
; GFX9: v_lshl_add_u64 v[0:1], v[0:1], 0, v[2:3]
; GFX11: v_add_co_u32
; GFX11: v_add_co_ci_u32
define i64 @native_add_64(i64 %a, i64 %b) {
  %r = add i64 %a, %b
  ret i64 %r
}

; CHECK-LABEL: {{^}}bounded:
; CHECK: v_med3_i32 v0, v0, -3, 17
define i32 @bounded(i32 %a) {
  %t = call i32 @llvm.smax(i32 %a, i32 -3)
  %r = call i32 @llvm.smin(i32 %t, i32 17)
  ret i32 %r
}

; CHECK-LABEL: {{^}}bounds_out_of_order:
; CHECK-NOT: v_med3
; CHECK: s_setpc
define i32 @bounds_out_of_order(i32 %a) {
  %t = call i32 @llvm.umax(i32 %a, i32 -3)
  %r = call i32 @llvm.umin(i32 %t, i32 17)
  ret i32 %r
}
