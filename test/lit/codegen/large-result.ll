; An amdgpu_gfx result that exceeds the function's VGPRs, 64 here, goes where v0 says.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 < %s | FileCheck %s

; CHECK-LABEL: {{^}}fits:
; CHECK: v_mov_b32_e32 v63, v0
define amdgpu_gfx [64 x i32] @fits(i32 %a) {
  %r = insertvalue [64 x i32] poison, i32 %a, 63
  ret [64 x i32] %r
}

; CHECK-LABEL: {{^}}large:
; CHECK: buffer_store_dword v1, v0, s[0:3], 0 offen offset:256
define amdgpu_gfx [65 x i32] @large(i32 %a) {
  %r = insertvalue [65 x i32] poison, i32 %a, 64
  ret [65 x i32] %r
}

; CHECK-LABEL: {{^}}hands_on:
; CHECK-NOT: v0
; CHECK: v_mov_b32_e32 v1, 5
; CHECK-NOT: {{v0|s_swappc}}
; CHECK: s_setpc_b64
define amdgpu_gfx [65 x i32] @hands_on(i32 %a) {
  %r = musttail call amdgpu_gfx [65 x i32] @large(i32 5)
  ret [65 x i32] %r
}

; CHECK-LABEL: {{^}}caller:
; CHECK: v_mov_b32_e32 v1, 7
; CHECK: s_swappc_b64
; CHECK: buffer_load_dword v0, off, s[0:3], s33 offset:256
define amdgpu_gfx i32 @caller() {
  %r = call amdgpu_gfx [65 x i32] @large(i32 7)
  %e = extractvalue [65 x i32] %r, 64
  ret i32 %e
}

; The callee now writes memory, whatever it was declared to do.
; CHECK-LABEL: {{^}}calls_pure:
; CHECK: s_swappc_b64
define amdgpu_gfx i32 @calls_pure() {
  %r = call amdgpu_gfx [65 x i32] @pure(i32 7)
  %e = extractvalue [65 x i32] %r, 64
  ret i32 %e
}
declare amdgpu_gfx [65 x i32] @pure(i32) memory(none) nounwind willreturn

; CHECK-LABEL: {{^}}invokes:
; CHECK: v_mov_b32_e32 v1, 7
; CHECK: s_swappc_b64
define amdgpu_gfx i32 @invokes() personality ptr null {
  %r = invoke amdgpu_gfx [65 x i32] @large(i32 7) to label %on unwind label %off
on:
  %e = extractvalue [65 x i32] %r, 64
  ret i32 %e
off:
  %pad = landingpad i32 cleanup
  ret i32 0
}
