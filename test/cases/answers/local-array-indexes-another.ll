; Both arrays become vectors, and each gives an index into the other.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer int[4] 1 0 3 2

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %a = alloca [4 x i32], align 16, addrspace(5)
  %b = alloca [4 x i32], align 16, addrspace(5)
  store <4 x i32> <i32 2, i32 3, i32 1, i32 0>, ptr addrspace(5) %a
  store <4 x i32> <i32 0, i32 1, i32 2, i32 3>, ptr addrspace(5) %b
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr i32, ptr addrspace(5) %a, i32 %id
  %x = load i32, ptr addrspace(5) %first
  %second = getelementptr i32, ptr addrspace(5) %b, i32 %x
  %y = load i32, ptr addrspace(5) %second
  %third = getelementptr i32, ptr addrspace(5) %a, i32 %y
  %z = load i32, ptr addrspace(5) %third
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %z, ptr addrspace(1) %own
  ret void
}
