; gpu: gfx1200
; expect: A read of the workgroup's id does not end the hazard of v_readlane.

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_in: 1 int 3
; arg_out: 0 buffer int[1] 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %word = ptrtoint ptr addrspace(1) %out to i32
  %none = mul i32 %id, %word
  %a = add i32 %none, %x
  %lane = call i32 @llvm.amdgcn.readlane(i32 %a, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %g = call i32 @llvm.amdgcn.workgroup.id.x()
  %h = shl i32 %g, 3
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %b = mul i32 %id, %lane
  %c = mul i32 %b, %h
  %r = add i32 %c, %a
  store i32 %r, ptr addrspace(1) %out
  ret void
}
