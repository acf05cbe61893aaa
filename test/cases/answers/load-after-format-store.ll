; A load stays after a store of two halves at a lower offset, which a format may widen to two words.
; gpu: gfx900 gfx1030 gfx1100
; must: buffer_store_\w*format(?:.*\n)+?\s*buffer_load

target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @k(ptr addrspace(8) inreg %u, i32 %o, <2 x half> %v) {
  %w = fmul <2 x half> %v, %v
  call void @llvm.amdgcn.raw.ptr.buffer.store.format.v2f16(<2 x half> %w, ptr addrspace(8) %u, i32 %o, i32 0, i32 0)
  %next = add nuw i32 %o, 4
  %x = call float @llvm.amdgcn.raw.ptr.buffer.load.f32(ptr addrspace(8) %u, i32 %next, i32 0, i32 0)
  ret float %x
}
