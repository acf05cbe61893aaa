; A variable of 20 bytes is aligned to 16, also in the lanes after the first.
; gpu: gfx700 gfx803 gfx1010

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer int[4] 5 6 7 8
; arg_in: 1 uint 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) "amdgpu-flat-work-group-size"="1,64" {
  %a = alloca { i32, float, [3 x i32] }, align 16, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = add i32 %id, 5
  store <4 x i32> zeroinitializer, ptr addrspace(5) %a, align 16
  %slot = getelementptr inbounds i32, ptr addrspace(5) %a, i32 %n
  store i32 %x, ptr addrspace(5) %slot
  %all = load <4 x i32>, ptr addrspace(5) %a, align 16
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %all)
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %own
  ret void
}
