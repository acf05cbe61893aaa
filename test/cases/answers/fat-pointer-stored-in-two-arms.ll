; gpu: gfx90a gfx942
; Either arm of a branch stores the same buffer pointer in a slot of its own, and the lane then reads through the slot that it wrote.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 11 22 33 44
; arg_in: 1 buffer uint[64] repeat 7
; arg_in: 2 buffer uint[4] 11 22 33 44

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %slots, ptr addrspace(1) %table) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %table.rsrc = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %table, i16 0, i64 16, i32 159744)
  %table.fat = addrspacecast ptr addrspace(8) %table.rsrc to ptr addrspace(7)
  %mine = getelementptr i32, ptr addrspace(7) %table.fat, i32 %id
  %front = getelementptr [64 x i8], ptr addrspace(1) %slots, i32 %id
  %back = getelementptr i8, ptr addrspace(1) %front, i32 32
  %odd = trunc i32 %id to i1
  br i1 %odd, label %left, label %right

left:
  store volatile ptr addrspace(7) %mine, ptr addrspace(1) %front, align 4
  br label %join

right:
  store volatile ptr addrspace(7) %mine, ptr addrspace(1) %back, align 4
  br label %join

join:
  %slot = phi ptr addrspace(1) [ %front, %left ], [ %back, %right ]
  %again = load volatile ptr addrspace(7), ptr addrspace(1) %slot, align 4
  %r = load i32, ptr addrspace(7) %again
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.at
  ret void
}
