; Two long pointers are stored, and their words are read as four short ones.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_in: 0 buffer int[4] 5 6 7 8
; arg_out: 0 buffer int[4] 8 7 6 5

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %a = alloca [4 x ptr addrspace(3)], align 16, addrspace(5)
  %long = load <2 x ptr>, ptr addrspace(1) %out
  store <2 x ptr> %long, ptr addrspace(5) %a
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %other = xor i32 %id, 3
  %slot = getelementptr i32, ptr addrspace(5) %a, i32 %other
  %short = load ptr addrspace(3), ptr addrspace(5) %slot
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store ptr addrspace(3) %short, ptr addrspace(1) %own
  ret void
}
