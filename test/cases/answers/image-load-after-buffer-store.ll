; A load from an image stays after a store to a buffer, which may be the same memory.
; gpu: gfx900 gfx1100
; must: buffer_store(?:.*\n)+?\s*image_load

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @k(<8 x i32> inreg %img, ptr addrspace(8) inreg %u, i32 %o, float %v) {
  %w = fmul float %v, 3.0
  call void @llvm.amdgcn.raw.ptr.buffer.store.f32(float %w, ptr addrspace(8) %u, i32 %o, i32 0, i32 0)
  %x = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 %o, <8 x i32> %img, i32 0, i32 0)
  ret float %x
}
