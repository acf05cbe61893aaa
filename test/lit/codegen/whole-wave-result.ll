; A whole-wave function returns up to 136 words in VGPRs, and its caller must look for them there.
; RUN: sed s/LENGTH/136/ %s | %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 | FileCheck %s
; RUN: sed s/LENGTH/137/ %s | not %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 2>&1 | FileCheck %s --check-prefix=LARGE
; LARGE: whole-wave call whose result does not fit in registers

; CHECK-LABEL: {{^}}callee:
; CHECK: v_mov_b32_e32 v135, v0
define amdgpu_gfx_whole_wave [LENGTH x i32] @callee(i1 %on, i32 %a) {
  %r = insertvalue [LENGTH x i32] poison, i32 %a, 135
  ret [LENGTH x i32] %r
}

; CHECK-LABEL: {{^}}caller:
; CHECK: v_mov_b32_e32 v0, 7
; CHECK: s_swappc_b64
; CHECK: v_readfirstlane_b32 s0, v135
define amdgpu_cs i32 @caller() {
  %r = call [LENGTH x i32] (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @callee, i32 7)
  %e = extractvalue [LENGTH x i32] %r, 135
  ret i32 %e
}
