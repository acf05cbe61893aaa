; An immediate is as wide as its argument's type says, and its field gets the low bits.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s

; CHECK-LABEL: {{^}}masks:
; CHECK: row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
define i32 @masks(i32 %x) {
  %r = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %x, i32 273, i32 -1, i32 -1, i1 true)
  ret i32 %r
}

; CHECK-LABEL: {{^}}swizzle:
; CHECK: ds_swizzle_b32 {{.*}} offset:swizzle(FFT,31)
define i32 @swizzle(i32 %x) {
  %r = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 -1)
  ret i32 %r
}

; CHECK-LABEL: {{^}}matrix:
; CHECK: v_mfma_f32_4x4x1_16b_f32 {{.*}} cbsz:1 abid:15 blgp:7
define <4 x float> @matrix(float %a, <4 x float> %c) {
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %a, float %a, <4 x float> %c, i32 1, i32 -1, i32 -1)
  ret <4 x float> %r
}

; CHECK-LABEL: {{^}}whole_register:
; CHECK: s_getreg_b32 {{.*}}hwreg(HW_REG_MODE)
define i32 @whole_register() {
  %r = call i32 @llvm.amdgcn.s.getreg(i32 -2047)
  ret i32 %r
}

; An offset that is too large for its field is added to both addresses.
; CHECK-LABEL: {{^}}far_load_to_lds:
; CHECK-DAG: s_add_{{[iu]}}32 {{m0|s2}}, s2, 0x10000
; CHECK-DAG: s_add_u32 s0, s0, 0x10000
; CHECK: global_load_lds_dword v0, s[0:1]{{$}}
define void @far_load_to_lds(ptr addrspace(1) inreg %from, ptr addrspace(3) inreg %to) {
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) %to, i32 4, i32 65536, i32 0)
  ret void
}
