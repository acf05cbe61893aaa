; The sum of in[i] and in[2 * i], where the second address counts pairs.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer int[4] 2 6 20 72
; arg_in: 1 buffer int[8] 1 2 4 8 16 32 64 128

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %i = zext i32 %id to i64
  %word = getelementptr i32, ptr addrspace(1) %in, i64 %i
  %pair = getelementptr [2 x i32], ptr addrspace(1) %in, i64 %i
  %x = load i32, ptr addrspace(1) %word
  %y = load i32, ptr addrspace(1) %pair
  %sum = add i32 %x, %y
  %own = getelementptr i32, ptr addrspace(1) %out, i64 %i
  store i32 %sum, ptr addrspace(1) %own
  ret void
}
