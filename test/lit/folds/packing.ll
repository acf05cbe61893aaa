; Small elements that are computed or loaded two at a time.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,ECC --implicit-check-not=v_perm
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=CHECK,KEEPS --implicit-check-not=v_perm

; CHECK-LABEL: {{^}}distance:
; CHECK-DAG: v_pk_max_u16
; CHECK-DAG: v_pk_min_u16
; CHECK: v_pk_sub_i16
define <2 x i16> @distance(<2 x i16> %a, <2 x i16> %b) {
  %x = zext <2 x i16> %a to <2 x i32>
  %y = zext <2 x i16> %b to <2 x i32>
  %max = call <2 x i32> @llvm.umax.v2i32(<2 x i32> %x, <2 x i32> %y)
  %min = call <2 x i32> @llvm.umin.v2i32(<2 x i32> %x, <2 x i32> %y)
  %d = sub <2 x i32> %max, %min
  %r = trunc <2 x i32> %d to <2 x i16>
  ret <2 x i16> %r
}

; CHECK-LABEL: {{^}}average:
; CHECK: v_pk_ashrrev_i16
; CHECK: v_pk_add_u16
define <2 x i16> @average(<2 x i16> %a, <2 x i16> %b) {
  %x = sext <2 x i16> %a to <2 x i32>
  %y = sext <2 x i16> %b to <2 x i32>
  %sum = add <2 x i32> %x, %y
  %half = lshr <2 x i32> %sum, splat (i32 1)
  %r = trunc <2 x i32> %half to <2 x i16>
  ret <2 x i16> %r
}

; With SRAM ECC a load of one half clears the other.
; CHECK-LABEL: {{^}}loaded:
; ECC-COUNT-2: ds_read_u16 v
; ECC: v_perm_b32
; KEEPS: ds_load_u16 [[PAIR:v[0-9]+]],
; KEEPS: ds_load_u16_d16_hi [[PAIR]],
define <2 x i16> @loaded(ptr addrspace(3) %p, ptr addrspace(3) %q) {
  %a = load i16, ptr addrspace(3) %p
  %b = load i16, ptr addrspace(3) %q
  %low = insertelement <2 x i16> poison, i16 %a, i32 0
  %r = insertelement <2 x i16> %low, i16 %b, i32 1
  ret <2 x i16> %r
}
