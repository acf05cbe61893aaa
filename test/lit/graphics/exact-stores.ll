; Only a store's exact form tells LLVM to turn a pixel shader's helper lanes off for it.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -stop-after=wavesel-select < %s | FileCheck %s
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 -stop-after=wavesel-select < %s | FileCheck %s

; CHECK: BUFFER_STORE_DWORD_{{.*}}OFFEN_exact
; CHECK: TBUFFER_STORE_FORMAT_X_{{.*}}OFFEN_exact
define amdgpu_ps void @stores(<4 x i32> inreg %desc, float %x, i32 %at) {
  call void @llvm.amdgcn.raw.buffer.store(float %x, <4 x i32> %desc, i32 %at, i32 0, i32 0)
  call void @llvm.amdgcn.raw.tbuffer.store(float %x, <4 x i32> %desc, i32 %at, i32 0, i32 22, i32 0)
  ret void
}
