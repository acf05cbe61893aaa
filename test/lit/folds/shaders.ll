; Folds that matter most in small shaders.
; RUN: %{wavesel} -mtriple=amdgcn--amdpal -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: %{wavesel} -mtriple=amdgcn--amdpal -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}in_place_of_copy:
; CHECK-NOT: s_and
; CHECK: v_bfe_u32 v{{[0-9]+}}, s0, 0, 13
define amdgpu_cs void @in_place_of_copy(i32 inreg %a, ptr addrspace(1) %p) {
  %m = and i32 %a, 8191
  store i32 %m, ptr addrspace(1) %p
  ret void
}

; GFX9-LABEL: {{^}}scaled_field:
; GFX9: v_lshlrev_b32_sdwa {{.*}} src1_sel:BYTE_1
define i32 @scaled_field(i32 %a) {
  %s = lshr i32 %a, 6
  %r = and i32 %s, 1020
  ret i32 %r
}

; CHECK-LABEL: {{^}}scale_then_add:
; CHECK: v_fma_f32 v0, 2.0, v0, -1.0
define float @scale_then_add(float %x) {
  %p = fmul float %x, 2.0
  %r = fadd float %p, -1.0
  ret float %r
}

; CHECK-LABEL: {{^}}add_then_scale:
; CHECK: v_fma_f32 v0, 0.5, v0, 0.5
define float @add_then_scale(float %x) {
  %s = fadd float %x, 1.0
  %r = fmul float %s, 0.5
  ret float %r
}

; The result for -1 is -0.
; CHECK-LABEL: {{^}}negative_scale:
; CHECK: v_add_f32
; CHECK: v_mul_f32
define float @negative_scale(float %x) {
  %s = fadd float %x, 1.0
  %r = fmul float %s, -0.5
  ret float %r
}

; GFX9-LABEL: {{^}}clamped_product:
; GFX9: v_mul_f32_e64 {{.*}} clamp
define float @clamped_product(float %x) {
  %p = fmul float %x, 3.0
  %low = call float @llvm.maxnum(float %p, float 0.0)
  %r = call float @llvm.minnum(float %low, float 1.0)
  ret float %r
}

; CHECK-LABEL: {{^}}packed_constants:
; CHECK: v_mov_b32_e32 v0, 0x7bff6801
define <2 x half> @packed_constants() {
  %r = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float 2051.0, float 1.0e10)
  ret <2 x half> %r
}

; CHECK-LABEL: {{^}}remainder_step:
; CHECK-NOT: v_cmp
; CHECK: v_min_u32
define i32 @remainder_step(i32 %a, i32 %d) {
  %less = icmp ult i32 %a, %d
  %step = select i1 %less, i32 0, i32 %d
  %r = sub i32 %a, %step
  ret i32 %r
}

; CHECK-LABEL: {{^}}no_helpers:
; CHECK-NOT: exec
; CHECK: v_mov_b32_e32 v0, 1.0
define amdgpu_ps float @no_helpers() {
  %live = call i1 @llvm.amdgcn.ps.live()
  %r = select i1 %live, float 1.0, float 0.0
  ret float %r
}

; CHECK-LABEL: {{^}}helpers:
; CHECK: s_wqm
; CHECK: v_cndmask
define amdgpu_ps float @helpers() {
  %live = call i1 @llvm.amdgcn.ps.live()
  %x = select i1 %live, float 1.0, float 0.0
  %r = call float @llvm.amdgcn.wqm(float %x)
  ret float %r
}

; Another user of the permutation is not computed for whole quads once the first is dead.
; CHECK-LABEL: {{^}}dead_wqm:
; CHECK: v_mov_b32_dpp
; CHECK-NOT: bound_ctrl
; CHECK: .Lfunc_end
define amdgpu_ps float @dead_wqm(float %x, float %old) {
  %moved = call float @llvm.amdgcn.update.dpp(float %old, float %x, i32 177, i32 15, i32 15, i1 false)
  %quads = call float @llvm.amdgcn.wqm(float %moved)
  %first = insertelement <2 x float> poison, float %quads, i32 0
  %both = insertelement <2 x float> %first, float %moved, i32 1
  %bits = bitcast <2 x float> %both to i64
  %high = lshr i64 %bits, 32
  %word = trunc i64 %high to i32
  %r = bitcast i32 %word to float
  ret float %r
}

; CHECK-LABEL: {{^}}derivative:
; CHECK: v_sub{{(rev)?}}_f32_dpp
define amdgpu_ps float @derivative(float %x) {
  %left = call float @llvm.amdgcn.update.dpp(float %x, float %x, i32 0, i32 15, i32 15, i1 false)
  %right = call float @llvm.amdgcn.update.dpp(float %x, float %x, i32 85, i32 15, i32 15, i1 false)
  %d = fsub float %right, %left
  %r = call float @llvm.amdgcn.wqm(float %d)
  ret float %r
}

; A killed neighbour leaves the old value in place.
; CHECK-LABEL: {{^}}after_kill:
; CHECK: v_mov_b32_dpp
; CHECK-NOT: bound_ctrl
; CHECK: .Lfunc_end
define amdgpu_ps float @after_kill(float %x) {
  %stays = fcmp ogt float %x, 0.0
  call void @llvm.amdgcn.kill(i1 %stays)
  %left = call float @llvm.amdgcn.update.dpp(float %x, float %x, i32 0, i32 15, i32 15, i1 false)
  %r = call float @llvm.amdgcn.wqm(float %left)
  ret float %r
}
