; An array is saved and changed. The first two lanes then put the saved contents back.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer int[4] 5 6 1 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %a = alloca [4 x i32], align 16, addrspace(5)
  store <4 x i32> <i32 5, i32 6, i32 7, i32 8>, ptr addrspace(5) %a
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(5) %a, i32 %id
  br label %change
change:
  %saved = load <4 x i32>, ptr addrspace(5) %a
  store i32 1, ptr addrspace(5) %slot
  %low = icmp ult i32 %id, 2
  br i1 %low, label %restore, label %done
restore:
  store <4 x i32> %saved, ptr addrspace(5) %a
  br label %done
done:
  %x = load i32, ptr addrspace(5) %slot
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %x, ptr addrspace(1) %own
  ret void
}
