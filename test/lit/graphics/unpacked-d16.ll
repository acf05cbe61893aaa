; Where the GPU gives each half a register, three channels take three.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -mattr=+unpacked-d16-vmem -stop-after=wavesel-select < %s \
; RUN:   | FileCheck %s

; CHECK: vreg_96 = BUFFER_LOAD_FORMAT_D16_XYZ_gfx80_OFFEN
; CHECK: IMAGE_STORE_V3_V1
define amdgpu_ps void @copy(<4 x i32> inreg %buffer, <8 x i32> inreg %image, i32 %at) {
  %texel = call <3 x half> @llvm.amdgcn.raw.buffer.load.format(<4 x i32> %buffer, i32 %at, i32 0, i32 0)
  call void @llvm.amdgcn.image.store.1d(<3 x half> %texel, i32 7, i32 %at, <8 x i32> %image, i32 0, i32 0)
  ret void
}
