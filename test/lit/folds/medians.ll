; The median of three, and the clamp modifier under each float mode.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}median:
; CHECK: v_med3_u32 v0, v0, v1, v2
define i32 @median(i32 %a, i32 %b, i32 %c) {
  %low = call i32 @llvm.umin(i32 %a, i32 %b)
  %high = call i32 @llvm.umax(i32 %a, i32 %b)
  %rest = call i32 @llvm.umin(i32 %high, i32 %c)
  %r = call i32 @llvm.umax(i32 %low, i32 %rest)
  ret i32 %r
}

; CHECK-LABEL: {{^}}float_median:
; CHECK: v_med3_f32 v0, v0, v1, v2
define float @float_median(float %a, float %b, float %c) {
  %low = call nnan float @llvm.minnum(float %a, float %b)
  %high = call nnan float @llvm.maxnum(float %a, float %b)
  %rest = call nnan float @llvm.minnum(float %high, float %c)
  %r = call nnan nsz float @llvm.maxnum(float %low, float %rest)
  ret float %r
}

; CHECK-LABEL: {{^}}median_of_nans:
; CHECK-NOT: v_med3
define float @median_of_nans(float %a, float %b, float %c) {
  %low = call float @llvm.minnum(float %a, float %b)
  %high = call float @llvm.maxnum(float %a, float %b)
  %rest = call float @llvm.minnum(float %high, float %c)
  %r = call float @llvm.maxnum(float %low, float %rest)
  ret float %r
}

; CHECK-LABEL: {{^}}clamp:
; CHECK: v_add_f64 v[0:1], v[0:1], v[2:3] clamp
define double @clamp(double %a, double %b) {
  %x = fadd double %a, %b
  %t = call double @llvm.maxnum(double %x, double 0.0)
  %r = call double @llvm.minnum(double %t, double 1.0)
  ret double %r
}

; CHECK-LABEL: {{^}}packed_clamp:
; CHECK: v_pk_add_f16 v0, v0, v1 clamp
; CHECK-NEXT: s_setpc
define <2 x half> @packed_clamp(<2 x half> %a, <2 x half> %b) {
  %x = fadd <2 x half> %a, %b
  %t = call <2 x half> @llvm.maxnum(<2 x half> %x, <2 x half> zeroinitializer)
  %r = call <2 x half> @llvm.minnum(<2 x half> %t, <2 x half> splat (half 1.0))
  ret <2 x half> %r
}

; CHECK-LABEL: {{^}}unequal_bounds:
; CHECK-NOT: clamp
; CHECK: v_pk_min_f16
define <2 x half> @unequal_bounds(<2 x half> %x) {
  %t = call <2 x half> @llvm.maxnum(<2 x half> %x, <2 x half> zeroinitializer)
  %r = call <2 x half> @llvm.minnum(<2 x half> %t, <2 x half> <half 1.0, half 2.0>)
  ret <2 x half> %r
}

; A NaN must give 1 here, and both instructions give 0.
; CHECK-LABEL: {{^}}minimum_first:
; CHECK-NOT: {{clamp|v_med3}}
define float @minimum_first(float %x) {
  %t = call float @llvm.minnum(float %x, float 1.0)
  %r = call float @llvm.maxnum(float %t, float 0.0)
  ret float %r
}

; Without DX10 clamping the modifier would pass a NaN on.
; CHECK-LABEL: {{^}}nans_pass:
; CHECK: v_med3_f32 v0, v0, 0, 1.0
define float @nans_pass(float %x) "amdgpu-dx10-clamp"="false" {
  %t = call float @llvm.maxnum(float %x, float 0.0)
  %r = call float @llvm.minnum(float %t, float 1.0)
  ret float %r
}

; CHECK-LABEL: {{^}}no_nans_to_pass:
; CHECK: v_max_f32_e64 v0, v0, v0 clamp
define float @no_nans_to_pass(float %x) "amdgpu-dx10-clamp"="false" {
  %r = call nnan float @llvm.amdgcn.fmed3(float %x, float 0.0, float 1.0)
  ret float %r
}

; In IEEE mode the median of a signalling NaN is not 0.
; CHECK-LABEL: {{^}}may_signal:
; CHECK: v_med3_f32 v0, v0, 0, 1.0
define float @may_signal(float %x) {
  %r = call float @llvm.amdgcn.fmed3(float %x, float 0.0, float 1.0)
  ret float %r
}

; CHECK-LABEL: {{^}}signals_ignored:
; CHECK: v_max_f32_e64 v0, v0, v0 clamp
define float @signals_ignored(float %x) "amdgpu-ieee"="false" {
  %r = call float @llvm.amdgcn.fmed3(float %x, float 0.0, float 1.0)
  ret float %r
}
