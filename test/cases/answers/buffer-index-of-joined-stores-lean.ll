; A load at an offset stays after two stores at an index that are joined, although all have it in one VGPR.
; gpu: gfx900
; flags: -wavesel-pipeline=lean

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[1] 12
; arg_in: 1 buffer uint[16] 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %memory) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %i = xor i32 %id, 4
  %u = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %memory, i16 8, i64 64, i32 159744)
  %v = mul i32 %i, 3
  %w = mul i32 %v, %v
  call void @llvm.amdgcn.struct.ptr.buffer.store.i32(i32 %v, ptr addrspace(8) %u, i32 %i, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.struct.ptr.buffer.store.i32(i32 %w, ptr addrspace(8) %u, i32 %i, i32 4, i32 0, i32 0)
  %o = add nuw i32 %i, 28
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %u, i32 %o, i32 0, i32 0)
  store i32 %x, ptr addrspace(1) %out
  ret void
}
