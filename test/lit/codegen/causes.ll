; A refusal names its cause where that is not a type.
; RUN: %{wavesel} -mcpu=gfx908 -mtriple=amdgcn-amd-amdpal -global-isel-abort=2 -pass-remarks-missed=wavesel -stop-after=wavesel-select < %s 2>&1 | FileCheck %s

; CHECK: cannot select llvm.amdgcn.update.dpp with the DPP control 0x161 on gfx908
define i32 @control(i32 %x) {
  %r = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 353, i32 15, i32 15, i1 false)
  ret i32 %r
}

; CHECK: cannot select llvm.amdgcn.raw.ptr.buffer.atomic.fadd with a result that is used
define float @result(ptr addrspace(8) inreg %buffer, float %x) {
  %r = call float @llvm.amdgcn.raw.ptr.buffer.atomic.fadd.f32(float %x, ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  ret float %r
}

; CHECK: cannot select llvm.amdgcn.image.gather4.2d with a dmask that is not one channel
define amdgpu_ps <4 x float> @channels(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %x) {
  %r = call <4 x float> @llvm.amdgcn.image.gather4.2d.v4f32.f32(i32 3, float %x, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret <4 x float> %r
}
