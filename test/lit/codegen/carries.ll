; A carry is in SCC while the chain is uniform, and in a lane mask from its first divergent word.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s

; CHECK-LABEL: {{^}}uniform:
; CHECK: s_add_u32
; CHECK-COUNT-7: s_addc_u32
; CHECK-NOT: s_cselect
define i256 @uniform(i256 inreg %a, i256 inreg %b) {
  %r = add i256 %a, %b
  ret i256 %r
}

; Limbs as C programs add them: the carry-in is a second addition.
; CHECK-LABEL: {{^}}limbs:
; CHECK: s_add_u32
; CHECK-NEXT: s_addc_u32
; CHECK-NEXT: s_addc_u32
; CHECK-NOT: s_add
define i32 @limbs(i32 inreg %a0, i32 inreg %a1, i32 inreg %a2, i32 inreg %b0, i32 inreg %b1, i32 inreg %b2) {
  %first = call {i32, i1} @llvm.uadd.with.overflow(i32 %a0, i32 %b0)
  %c0 = extractvalue {i32, i1} %first, 1
  %second = call {i32, i1} @llvm.uadd.with.overflow(i32 %a1, i32 %b1)
  %w1 = extractvalue {i32, i1} %second, 0
  %c1 = extractvalue {i32, i1} %second, 1
  %in1 = zext i1 %c0 to i32
  %again = call {i32, i1} @llvm.uadd.with.overflow(i32 %w1, i32 %in1)
  %late = extractvalue {i32, i1} %again, 1
  %out1 = or i1 %c1, %late
  %in2 = zext i1 %out1 to i32
  %third = call {i32, i1} @llvm.uadd.with.overflow(i32 %a2, i32 %b2)
  %w2 = extractvalue {i32, i1} %third, 0
  %last = call {i32, i1} @llvm.uadd.with.overflow(i32 %w2, i32 %in2)
  %r = extractvalue {i32, i1} %last, 0
  ret i32 %r
}

; CHECK-LABEL: {{^}}mixed:
; CHECK: s_add_u32
; CHECK-NEXT: s_addc_u32
; CHECK: s_cselect_b64
; CHECK-NOT: {{s_cselect|v_cmp|v_cndmask}}
; CHECK-COUNT-2: v_addc_co_u32
define i128 @mixed(i64 inreg %a, i128 inreg %b, i64 %high) {
  %low = zext i64 %a to i128
  %wide = zext i64 %high to i128
  %up = shl i128 %wide, 64
  %x = or i128 %up, %low
  %r = add i128 %x, %b
  ret i128 %r
}

; CHECK-LABEL: {{^}}saturating:
; CHECK: s_sub_u32
; CHECK-COUNT-3: s_subb_u32
; CHECK-NOT: s_cmp
; CHECK-COUNT-4: s_cselect_b32
define i128 @saturating(i128 inreg %a, i128 inreg %b) {
  %r = call i128 @llvm.usub.sat(i128 %a, i128 %b)
  ret i128 %r
}
