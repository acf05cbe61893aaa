; What the GPU lacks is an error that says so.
; RUN: not %{wavesel} -mcpu=gfx942 < %s 2>&1 | FileCheck %s -DGPU=gfx942
; RUN: not %{wavesel} -mcpu=gfx900 < %s 2>&1 | FileCheck %s -DGPU=gfx900

; gfx942 has no images, and gfx900 no 16-bit gradients beside 32-bit coordinates.
; CHECK: wavesel cannot select llvm.amdgcn.image.sample.d.1d {{.*}} on [[GPU]] (in function: gradients)
define float @gradients(<8 x i32> inreg %image, <4 x i32> inreg %sampler, half %d, float %x) {
  %r = call float @llvm.amdgcn.image.sample.d.1d(i32 1, half %d, half %d, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 0, i32 0, i32 0)
  ret float %r
}
