; Products of many words, and their carries.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1200 < %s | FileCheck %s --check-prefix=GFX12

; CHECK-LABEL: {{^}}two_more_words:
; CHECK: v_add_co_u32
; CHECK: v_addc_co_u32
; CHECK-NOT: v_mov
; CHECK: v_mad_u64_u32
; CHECK-NEXT: s_setpc
define i64 @two_more_words(i32 %a, i32 %b, i32 %c, i32 %d) {
  %wa = zext i32 %a to i64
  %wb = zext i32 %b to i64
  %wc = zext i32 %c to i64
  %wd = zext i32 %d to i64
  %p = mul i64 %wa, %wb
  %s = add i64 %p, %wc
  %r = add i64 %s, %wd
  ret i64 %r
}

; The addend goes into the first multiply-add.
; CHECK-LABEL: {{^}}limb:
; CHECK: v_mad_u64_u32 {{.*}}, v2, v[4:5]
; CHECK-NOT: v_add_co_u32
; CHECK: s_setpc
define i128 @limb(i64 %a, i64 %b, i64 %c) {
  %wa = zext i64 %a to i128
  %wb = zext i64 %b to i128
  %wc = zext i64 %c to i128
  %p = mul i128 %wa, %wb
  %r = add i128 %p, %wc
  ret i128 %r
}

; CHECK-LABEL: {{^}}last_carry:
; CHECK-NOT: v_add_u32
; CHECK: v_addc_co_u32
; CHECK-NEXT: s_setpc
define i32 @last_carry(i32 %a, i32 %b, i32 %c) {
  %t = icmp ult i32 %a, %c
  %z = zext i1 %t to i32
  %s = add i32 %a, %z
  %r = add i32 %s, %b
  ret i32 %r
}

; GFX12-LABEL: {{^}}uniform_sum:
; GFX12: s_add_nc_u64
define i64 @uniform_sum(i64 inreg %a, i64 inreg %b) {
  %r = add i64 %a, %b
  ret i64 %r
}

; CHECK-LABEL: {{^}}dot_in_place:
; CHECK: v_dot2c_f32_f16
define float @dot_in_place(float %c, <2 x half> %a, <2 x half> %b) {
  %r = call float @llvm.amdgcn.fdot2(<2 x half> %a, <2 x half> %b, float %c, i1 false)
  ret float %r
}

; A maximum is quiet already, in another lane and on the next trip too.
; CHECK-LABEL: {{^}}running_maximum:
; CHECK: Loop Header
; CHECK-NOT: v_max_f32_e32 {{v[0-9]+}}, [[X:v[0-9]+]], [[X]]
; CHECK: s_cbranch
define float @running_maximum(float %x, i32 inreg %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %m = phi float [ 0.0, %entry ], [ %max, %loop ]
  %y = fmul float %m, %x
  %far = call float @llvm.amdgcn.update.dpp.f32(float 0.0, float %y, i32 177, i32 15, i32 15, i1 true)
  %max = call float @llvm.maxnum.f32(float %m, float %far)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %max
}

; CHECK-LABEL: {{^}}uniform_last_carry:
; CHECK-NOT: s_cselect_b32
; CHECK: s_addc_u32
define i32 @uniform_last_carry(i32 inreg %a, i32 inreg %b, i32 inreg %c) {
  %t = icmp ult i32 %a, %c
  %z = zext i1 %t to i32
  %s = add i32 %a, %b
  %r = add i32 %s, %z
  ret i32 %r
}

; CHECK-LABEL: {{^}}reduced_dot:
; CHECK: v_dot4_u32_u8
; CHECK-NEXT: s_
define i32 @reduced_dot(i32 %a, i32 %b, i32 %c) {
  %va = bitcast i32 %a to <4 x i8>
  %vb = bitcast i32 %b to <4 x i8>
  %x = zext <4 x i8> %va to <4 x i32>
  %y = zext <4 x i8> %vb to <4 x i32>
  %p = mul <4 x i32> %x, %y
  %s = call i32 @llvm.vector.reduce.add(<4 x i32> %p)
  %r = add i32 %s, %c
  ret i32 %r
}
