; gpu: gfx90a gfx942
; expect: A move between two descriptors of overlapping memory goes backwards, although the source has the larger offset.

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[6] 0 1 1 2 3 5
; arg_in: 0 buffer uint[6] 0 1 2 3 4 5
; arg_in: 1 uint 12

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %data, i32 %length) {
  %later = getelementptr i32, ptr addrspace(1) %data, i32 2
  %to = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %later, i16 0, i64 16, i32 159744)
  %all = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %data, i16 0, i64 24, i32 159744)
  %from = getelementptr i32, ptr addrspace(7) %all, i32 1
  call void @llvm.memmove.p7.p7.i32(ptr addrspace(7) align 1 %to, ptr addrspace(7) align 1 %from, i32 %length, i1 false)
  ret void
}
