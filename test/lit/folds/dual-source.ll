; Blending from two sources turns the helper lanes on, so a test for them stays.
; RUN: %{wavesel} -mtriple=amdgcn--amdpal -mcpu=gfx1100 < %s | FileCheck %s

; CHECK: s_wqm
; CHECK: v_cndmask
define amdgpu_ps void @blend(float %a, float %b) {
  %live = call i1 @llvm.amdgcn.ps.live()
  %x = select i1 %live, float %a, float %b
  call void @llvm.amdgcn.exp(i32 21, i32 1, float %x, float poison, float poison, float poison, i1 false, i1 false)
  call void @llvm.amdgcn.exp(i32 22, i32 1, float %b, float poison, float poison, float poison, i1 true, i1 false)
  ret void
}
