; Loads of a pixel's samples are merged only if one instruction can give what each asks for.
; RUN: %{wavesel} -mtriple=amdgcn--amdpal -mcpu=gfx1150 < %s | FileCheck %s
; RUN: %{wavesel} -mtriple=amdgcn--amdpal -mcpu=gfx1200 -wavesel-pipeline=lean < %s | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: {{^}}two_channels:
; CHECK-DAG: image_load {{.*}} dmask:0x1
; CHECK-DAG: image_load {{.*}} dmask:0x2
define amdgpu_ps float @two_channels(<8 x i32> inreg %image, i32 %x, i32 %y) {
  %red = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %image, i32 0, i32 0)
  %green = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 2, i32 %x, i32 %y, i32 1, <8 x i32> %image, i32 0, i32 0)
  %r = fsub float %red, %green
  ret float %r
}

; CHECK-LABEL: {{^}}each_channel_is_merged:
; CHECK-DAG: image_msaa_load {{.*}} dmask:0x1
; CHECK-DAG: image_msaa_load {{.*}} dmask:0x4
; CHECK-NOT: image_
define amdgpu_ps float @each_channel_is_merged(<8 x i32> inreg %image, i32 %x, i32 %y, i32 %layer) {
  %red0 = call float @llvm.amdgcn.image.load.2darraymsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 %layer, i32 0, <8 x i32> %image, i32 0, i32 0)
  %blue0 = call float @llvm.amdgcn.image.load.2darraymsaa.f32.i32.v8i32(i32 4, i32 %x, i32 %y, i32 %layer, i32 0, <8 x i32> %image, i32 0, i32 0)
  %red1 = call float @llvm.amdgcn.image.load.2darraymsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 %layer, i32 1, <8 x i32> %image, i32 0, i32 0)
  %blue1 = call float @llvm.amdgcn.image.load.2darraymsaa.f32.i32.v8i32(i32 4, i32 %x, i32 %y, i32 %layer, i32 1, <8 x i32> %image, i32 0, i32 0)
  %red = fadd float %red0, %red1
  %blue = fadd float %blue0, %blue1
  %r = fsub float %red, %blue
  ret float %r
}

; CHECK-LABEL: {{^}}more_elements_than_channels:
; CHECK-COUNT-2: image_load {{.*}} dmask:0x1
define amdgpu_ps <2 x float> @more_elements_than_channels(<8 x i32> inreg %image, i32 %x, i32 %y) {
  %a = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %image, i32 0, i32 0)
  %b = call <2 x float> @llvm.amdgcn.image.load.2dmsaa.v2f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %image, i32 0, i32 0)
  %r = fsub <2 x float> %a, %b
  ret <2 x float> %r
}

; CHECK-LABEL: {{^}}with_status:
; CHECK-COUNT-2: image_load {{.*}} tfe
define amdgpu_ps float @with_status(<8 x i32> inreg %image, i32 %x, i32 %y) {
  %a = call { float, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_f32i32s.i32.v8i32(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %image, i32 1, i32 0)
  %b = call { float, i32 } @llvm.amdgcn.image.load.2dmsaa.sl_f32i32s.i32.v8i32(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %image, i32 1, i32 0)
  %value = extractvalue { float, i32 } %a, 0
  %status = extractvalue { float, i32 } %b, 1
  %r = call float @llvm.ldexp.f32.i32(float %value, i32 %status)
  ret float %r
}

; CHECK-LABEL: {{^}}store_between:
; CHECK: image_load
; CHECK: image_store
; CHECK: image_load
define amdgpu_ps float @store_between(<8 x i32> inreg %image, i32 %x, i32 %y) {
  %a = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 0, <8 x i32> %image, i32 0, i32 0)
  call void @llvm.amdgcn.image.store.2dmsaa.f32.i32.v8i32(float %a, i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %image, i32 0, i32 0)
  %b = call float @llvm.amdgcn.image.load.2dmsaa.f32.i32.v8i32(i32 1, i32 %x, i32 %y, i32 1, <8 x i32> %image, i32 0, i32 0)
  ret float %b
}
