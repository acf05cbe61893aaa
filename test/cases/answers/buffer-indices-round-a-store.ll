; Two loads at an index are not joined across a store at an offset, although all have it in one VGPR.
; gpu: gfx900

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[1] 13
; arg_in: 1 buffer uint[12] 1 1 1 1 1 1 1 1 1 1 1 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %memory) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %i = xor i32 %id, 4
  %u = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %memory, i16 8, i64 48, i32 159744)
  %first = call i32 @llvm.amdgcn.struct.ptr.buffer.load.i32(ptr addrspace(8) %u, i32 %i, i32 0, i32 0, i32 0)
  %v = mul i32 %i, 3
  %o = add nuw i32 %i, 32
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %v, ptr addrspace(8) %u, i32 %o, i32 0, i32 0)
  %second = call i32 @llvm.amdgcn.struct.ptr.buffer.load.i32(ptr addrspace(8) %u, i32 %i, i32 4, i32 0, i32 0)
  %sum = add i32 %first, %second
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
