; An instruction that reads only the low bits of an operand needs no mask on it.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}unmasked_amount:
; CHECK-NOT: v_and
; CHECK: v_lshlrev_b32_e32 v0, v1, v0
define i32 @unmasked_amount(i32 %a, i32 %b) {
  %n = and i32 %b, 31
  %r = shl i32 %a, %n
  ret i32 %r
}

; CHECK-LABEL: {{^}}mask_too_narrow:
; CHECK: v_and_b32_e32 {{.*}}31
; CHECK: v_lshlrev_b64
define i64 @mask_too_narrow(i64 %a, i64 %b) {
  %n = and i64 %b, 31
  %r = shl i64 %a, %n
  ret i64 %r
}

; CHECK-LABEL: {{^}}unmasked_factors:
; CHECK-NOT: v_and
; CHECK: v_mul_u32_u24_e32 v0, v0, v1
define i32 @unmasked_factors(i32 %a, i32 %b) {
  %x = and i32 %a, 16777215
  %r = call i32 @llvm.amdgcn.mul.u24.i32(i32 %x, i32 %b)
  ret i32 %r
}

; CHECK-LABEL: {{^}}unmasked_store:
; CHECK-NOT: v_and
; CHECK: ds_{{write|store}}_b8 v1, v0
define void @unmasked_store(i32 %a, ptr addrspace(3) %p) {
  %x = and i32 %a, 511
  %b = trunc i32 %x to i8
  store i8 %b, ptr addrspace(3) %p
  ret void
}

; CHECK-LABEL: {{^}}unmasked_halves:
; CHECK-NOT: s_and
; CHECK: s_pack_ll_b32_b16 s0, s0, s1
define <2 x i16> @unmasked_halves(i32 inreg %a, i32 inreg %b) {
  %m = and i32 %a, 131071
  %x = trunc i32 %m to i16
  %y = trunc i32 %b to i16
  %v = insertelement <2 x i16> poison, i16 %x, i32 0
  %r = insertelement <2 x i16> %v, i16 %y, i32 1
  ret <2 x i16> %r
}
