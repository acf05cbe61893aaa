; The extract uses only the low five bits of its width, so 44 means 12. The later sign extension
; from 4 bits is still needed.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer int[4] -1 7 -8 5
; arg_in: 1 buffer uint[4] 4080 368 128 0x12345a50

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %x.p
  %field = call i32 @llvm.amdgcn.sbfe.i32(i32 %x, i32 4, i32 44)
  %up = shl i32 %field, 28
  %r = ashr i32 %up, 28
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
