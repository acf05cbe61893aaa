; amdgpu_gfx preserves the SGPRs of its arguments, so a tail call must leave them as they came.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 < %s | FileCheck %s

declare hidden amdgpu_gfx i32 @callee(ptr inreg, i32)

; CHECK-LABEL: {{^}}restored:
; CHECK: v_writelane_b32 [[SAVE:v[0-9]+]], s5, [[LANE:[0-9]+]]
; CHECK: ; clobber
; CHECK: v_readlane_b32 s5, [[SAVE]], [[LANE]]
; CHECK-NOT: s_swappc
; CHECK: s_setpc_b64
define amdgpu_gfx i32 @restored(ptr inreg %s, i32 %v) {
  call void asm sideeffect "; clobber", "~{s5}"()
  %r = musttail call amdgpu_gfx i32 @callee(ptr inreg %s, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: {{^}}through_pointer:
; CHECK-DAG: v_mov_b32_e32 v0, 7
; CHECK-DAG: s_mov_b32 s[[#LOW:]], s4
; CHECK: s_setpc_b64 s[[[#LOW]]:[[#LOW+1]]]
define amdgpu_gfx i32 @through_pointer(ptr inreg %s, i32 %v) {
  %r = musttail call amdgpu_gfx i32 %s(ptr inreg %s, i32 7)
  ret i32 %r
}

; LLVM would excuse this one from preserving anything.
; CHECK-LABEL: {{^}}private:
; CHECK: ; clobber
; CHECK: v_readlane_b32 s5
define internal amdgpu_gfx i32 @private(ptr inreg %s, i32 %v) norecurse noinline {
  call void asm sideeffect "; clobber", "~{s5}"()
  %r = musttail call amdgpu_gfx i32 @callee(ptr inreg %s, i32 %v)
  ret i32 %r
}
define amdgpu_gfx i32 @public(ptr inreg %s) {
  %r = call amdgpu_gfx i32 @private(ptr inreg %s, i32 1)
  ret i32 %r
}
