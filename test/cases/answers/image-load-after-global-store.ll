; A load from an image stays after a store to global memory, also where that is a buffer instruction.
; gpu: gfx600 gfx700
; must: buffer_store(?:.*\n)+?\s*image_load

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @k(<8 x i32> inreg %img, ptr addrspace(1) %p, i32 %o, float %v) {
  %w = fmul float %v, 3.0
  store float %w, ptr addrspace(1) %p
  %x = call float @llvm.amdgcn.image.load.1d.f32.i32(i32 1, i32 %o, <8 x i32> %img, i32 0, i32 0)
  ret float %x
}
