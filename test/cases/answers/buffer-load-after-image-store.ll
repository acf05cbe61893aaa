; A load from a buffer stays after a store to an image, which may be the same memory.
; gpu: gfx900 gfx1100
; flags: -wavesel-pipeline=lean
; must: image_store(?:.*\n)+?\s*buffer_load

target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @k(<8 x i32> inreg %img, ptr addrspace(8) inreg %u, i32 %o, float %v) {
  %w = fmul float %v, 3.0
  call void @llvm.amdgcn.image.store.1d.f32.i32(float %w, i32 1, i32 %o, <8 x i32> %img, i32 0, i32 0)
  %x = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %u, i32 %o, i32 0, i32 0)
  call void @llvm.amdgcn.raw.ptr.buffer.store.f32(float %x, ptr addrspace(8) %u, i32 %o, i32 64, i32 0)
  ret void
}
