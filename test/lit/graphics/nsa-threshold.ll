; An image instruction scatters its addresses only if it has as many as LLVM's threshold asks for.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 < %s | FileCheck %s --check-prefixes=CHECK,OWN
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -amdgpu-nsa-threshold=3 < %s | FileCheck %s --check-prefixes=CHECK,FLAG

; CHECK-LABEL: {{^}}plain:
; OWN: image_load v0, [v1, v0]
; FLAG: image_load v0, v[
define amdgpu_ps float @plain(<8 x i32> inreg %image, i32 %y, i32 %x) {
  %r = call float @llvm.amdgcn.image.load.2d.f32.i32(i32 1, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  ret float %r
}

; CHECK-LABEL: {{^}}attribute:
; CHECK: image_load v0, v[
define amdgpu_ps float @attribute(<8 x i32> inreg %image, i32 %y, i32 %x) "amdgpu-nsa-threshold"="3" {
  %r = call float @llvm.amdgcn.image.load.2d.f32.i32(i32 1, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  ret float %r
}
