; Shuffles of bytes, and dot products of them.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,GFX11

; CHECK-LABEL: {{^}}shifts_and_masks:
; CHECK-NOT: {{ v_}}
; CHECK: v_perm_b32
; CHECK-NEXT: s_setpc
define i32 @shifts_and_masks(i32 %a, i32 %b) {
  %down = lshr i32 %a, 8
  %even = and i32 %down, u0x00ff00ff
  %odd = and i32 %b, u0xff00ff00
  %r = or i32 %even, %odd
  ret i32 %r
}

; CHECK-LABEL: {{^}}repeated_byte:
; CHECK-NOT: {{ v_}}
; CHECK: v_perm_b32 v0, v0, v0, 0{{$}}
define i32 @repeated_byte(i32 %a) {
  %x = bitcast i32 %a to <4 x i8>
  %s = shufflevector <4 x i8> %x, <4 x i8> poison, <4 x i32> zeroinitializer
  %r = bitcast <4 x i8> %s to i32
  ret i32 %r
}

; CHECK-LABEL: {{^}}consecutive_bytes:
; CHECK: v_alignbit_b32 v0, v1, v0, 16
define <2 x i16> @consecutive_bytes(<2 x i16> %a, <2 x i16> %b) {
  %r = shufflevector <2 x i16> %a, <2 x i16> %b, <2 x i32> <i32 1, i32 2>
  ret <2 x i16> %r
}

; CHECK-LABEL: {{^}}short_already:
; CHECK: v_lshl_or_b32
define i32 @short_already(i32 %a, i8 zeroext %b) {
  %up = shl i32 %a, 8
  %low = zext i8 %b to i32
  %r = or i32 %up, %low
  ret i32 %r
}

; CHECK-LABEL: {{^}}signed_dot:
; GFX9: v_dot4{{c?}}_i32_i8
; GFX11: v_dot4_i32_iu8 {{.*}} neg_lo:[1,1,0]
define i32 @signed_dot(i32 %a, i32 %b) {
  %x = bitcast i32 %a to <4 x i8>
  %y = bitcast i32 %b to <4 x i8>
  %p = sext <4 x i8> %x to <4 x i32>
  %q = sext <4 x i8> %y to <4 x i32>
  %products = mul <4 x i32> %p, %q
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %products)
  ret i32 %r
}

; CHECK-LABEL: {{^}}mixed_signs:
; GFX9-NOT: v_dot
; GFX11: v_dot4_i32_iu8 {{.*}} neg_lo:[{{0,1|1,0}},0]
define i32 @mixed_signs(i32 %a, i32 %b) {
  %x = bitcast i32 %a to <4 x i8>
  %y = bitcast i32 %b to <4 x i8>
  %p = zext <4 x i8> %x to <4 x i32>
  %q = sext <4 x i8> %y to <4 x i32>
  %products = mul <4 x i32> %p, %q
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %products)
  ret i32 %r
}

; CHECK-LABEL: {{^}}halves:
; GFX9: v_dot2_u32_u16
; GFX11-NOT: v_dot
define i32 @halves(<2 x i16> %a, <2 x i16> %b) {
  %p = zext <2 x i16> %a to <2 x i32>
  %q = zext <2 x i16> %b to <2 x i32>
  %products = mul <2 x i32> %p, %q
  %r = call i32 @llvm.vector.reduce.add(<2 x i32> %products)
  ret i32 %r
}
