; Two vector operations in one three-operand instruction.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,GFX11

; CHECK-LABEL: {{^}}mad_u24:
; CHECK: v_mad_u32_u24 v0, v0, v1, v2
define i32 @mad_u24(i32 %a, i32 %b, i32 %c) {
  %t = call i32 @llvm.amdgcn.mul.u24.i32(i32 %a, i32 %b)
  %r = add i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}mad_i24:
; CHECK: v_mad_i32_i24 v0, v0, v1, v2
define i32 @mad_i24(i32 %a, i32 %b, i32 %c) {
  %t = call i32 @llvm.amdgcn.mul.i24.i32(i32 %a, i32 %b)
  %r = add i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}add3:
; CHECK: v_add3_u32 v0, v0, v1, v2
define i32 @add3(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}shift_add:
; CHECK: v_lshl_add_u32 v0, v0, v1, v2
define i32 @shift_add(i32 %a, i32 %b, i32 %c) {
  %t = shl i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}xor_add:
; CHECK: v_xad_u32 v0, v0, v1, v2
define i32 @xor_add(i32 %a, i32 %b, i32 %c) {
  %t = xor i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}add_shift:
; CHECK: v_add_lshl_u32 v0, v0, v1, v2
define i32 @add_shift(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = shl i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}shift_or:
; CHECK: v_lshl_or_b32 v0, v0, v1, v2
define i32 @shift_or(i32 %a, i32 %b, i32 %c) {
  %t = shl i32 %a, %b
  %r = or i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}and_or:
; CHECK: v_and_or_b32 v0, v0, v1, v2
define i32 @and_or(i32 %a, i32 %b, i32 %c) {
  %t = and i32 %a, %b
  %r = or i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}or3:
; CHECK: v_or3_b32 v0, v0, v1, v2
define i32 @or3(i32 %a, i32 %b, i32 %c) {
  %t = or i32 %a, %b
  %r = or i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}xor3:
; GFX9-NOT: v_xor3_b32
; GFX11: v_xor3_b32 v0, v0, v1, v2
define i32 @xor3(i32 %a, i32 %b, i32 %c) {
  %t = xor i32 %a, %b
  %r = xor i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}smin3:
; CHECK: v_min3_i32 v0, v0, v1, v2
define i32 @smin3(i32 %a, i32 %b, i32 %c) {
  %t = call i32 @llvm.smin(i32 %a, i32 %b)
  %r = call i32 @llvm.smin(i32 %t, i32 %c)
  ret i32 %r
}

; CHECK-LABEL: {{^}}smax3:
; CHECK: v_max3_i32 v0, v0, v1, v2
define i32 @smax3(i32 %a, i32 %b, i32 %c) {
  %t = call i32 @llvm.smax(i32 %a, i32 %b)
  %r = call i32 @llvm.smax(i32 %t, i32 %c)
  ret i32 %r
}

; CHECK-LABEL: {{^}}umin3:
; CHECK: v_min3_u32 v0, v0, v1, v2
define i32 @umin3(i32 %a, i32 %b, i32 %c) {
  %t = call i32 @llvm.umin(i32 %a, i32 %b)
  %r = call i32 @llvm.umin(i32 %t, i32 %c)
  ret i32 %r
}

; CHECK-LABEL: {{^}}umax3:
; CHECK: v_max3_u32 v0, v0, v1, v2
define i32 @umax3(i32 %a, i32 %b, i32 %c) {
  %t = call i32 @llvm.umax(i32 %a, i32 %b)
  %r = call i32 @llvm.umax(i32 %t, i32 %c)
  ret i32 %r
}

; CHECK-LABEL: {{^}}fmin3:
; CHECK: v_min3_f32 v0, v0, v1, v2
define float @fmin3(float %a, float %b, float %c) {
  %t = call nnan float @llvm.minnum(float %a, float %b)
  %r = call nnan float @llvm.minnum(float %t, float %c)
  ret float %r
}

; CHECK-LABEL: {{^}}fmax3:
; CHECK: v_max3_f32 v0, v0, v1, v2
define float @fmax3(float %a, float %b, float %c) {
  %t = call nnan float @llvm.maxnum(float %a, float %b)
  %r = call nnan float @llvm.maxnum(float %t, float %c)
  ret float %r
}

; CHECK-LABEL: {{^}}smax_min:
; GFX9-NOT: v_maxmin_i32
; GFX11: v_maxmin_i32 v0, v0, v1, v2
define i32 @smax_min(i32 %a, i32 %b, i32 %c) {
  %t = call i32 @llvm.smax(i32 %a, i32 %b)
  %r = call i32 @llvm.smin(i32 %t, i32 %c)
  ret i32 %r
}

; CHECK-LABEL: {{^}}smin_max:
; GFX9-NOT: v_minmax_i32
; GFX11: v_minmax_i32 v0, v0, v1, v2
define i32 @smin_max(i32 %a, i32 %b, i32 %c) {
  %t = call i32 @llvm.smin(i32 %a, i32 %b)
  %r = call i32 @llvm.smax(i32 %t, i32 %c)
  ret i32 %r
}

; CHECK-LABEL: {{^}}umax_min:
; GFX9-NOT: v_maxmin_u32
; GFX11: v_maxmin_u32 v0, v0, v1, v2
define i32 @umax_min(i32 %a, i32 %b, i32 %c) {
  %t = call i32 @llvm.umax(i32 %a, i32 %b)
  %r = call i32 @llvm.umin(i32 %t, i32 %c)
  ret i32 %r
}

; CHECK-LABEL: {{^}}umin_max:
; GFX9-NOT: v_minmax_u32
; GFX11: v_minmax_u32 v0, v0, v1, v2
define i32 @umin_max(i32 %a, i32 %b, i32 %c) {
  %t = call i32 @llvm.umin(i32 %a, i32 %b)
  %r = call i32 @llvm.umax(i32 %t, i32 %c)
  ret i32 %r
}

; CHECK-LABEL: {{^}}fmax_min:
; GFX9-NOT: v_maxmin_f32
; GFX11: v_maxmin_f32 v0, v0, v1, v2
define float @fmax_min(float %a, float %b, float %c) {
  %t = call nnan float @llvm.maxnum(float %a, float %b)
  %r = call nnan float @llvm.minnum(float %t, float %c)
  ret float %r
}

; CHECK-LABEL: {{^}}fmin_max:
; GFX9-NOT: v_minmax_f32
; GFX11: v_minmax_f32 v0, v0, v1, v2
define float @fmin_max(float %a, float %b, float %c) {
  %t = call nnan float @llvm.minnum(float %a, float %b)
  %r = call nnan float @llvm.maxnum(float %t, float %c)
  ret float %r
}

; CHECK-LABEL: {{^}}inner_has_another_user:
; CHECK-NOT: v_or3
; CHECK: s_setpc
define i32 @inner_has_another_user(i32 %a, i32 %b, i32 %c) {
  %t = or i32 %a, %b
  store i32 %t, ptr addrspace(3) null
  %r = or i32 %t, %c
  ret i32 %r
}

; CHECK-LABEL: {{^}}sum_is_the_amount:
; CHECK-NOT: v_add_lshl
; CHECK: v_lshlrev_b32
define i32 @sum_is_the_amount(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = shl i32 %c, %t
  ret i32 %r
}
