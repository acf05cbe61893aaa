; gfx90a samples images, but cannot say at which level of detail.
; RUN: not %{wavesel} -mcpu=gfx90a < %s 2>&1 | FileCheck %s
; CHECK: wavesel cannot select llvm.amdgcn.image.getlod.1d
define float @level(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %x) {
  %r = call float @llvm.amdgcn.image.getlod.1d(i32 1, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 0, i32 0, i32 0)
  ret float %r
}
