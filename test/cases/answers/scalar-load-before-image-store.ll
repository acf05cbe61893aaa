; A scalar load stays before a store to an image, which may be the same memory.
; gpu: gfx900 gfx1100
; must: image_store
; must-not: image_store(?:.*\n)+?\s*s_load_(?:dword|b32)\b

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(<8 x i32> %img, ptr addrspace(1) %pp, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %j = load i32, ptr addrspace(1) %pp
  %p = getelementptr i32, ptr addrspace(1) %pp, i32 %j
  %old = load i32, ptr addrspace(1) %p
  call void @llvm.amdgcn.image.store.1d.f32.i32(float 1.0, i32 1, i32 %id, <8 x i32> %img, i32 0, i32 0)
  %x = call i32 @llvm.amdgcn.image.load.1d.i32.i32(i32 1, i32 %id, <8 x i32> %img, i32 0, i32 0)
  %y = add i32 %x, %old
  store i32 %y, ptr addrspace(1) %out
  ret void
}
