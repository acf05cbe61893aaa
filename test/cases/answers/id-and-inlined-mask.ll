; gpu: gfx900 gfx1100
; expect: The id comes from a helper that is inlined late, and a divergent mask of it picks the word of an atomic.

; [test]
; kernel_name: k
; global_size: 128 1 1
; local_size: 128 1 1
; arg_out: 0 buffer uint[128] repeat 96
; arg_in: 1 buffer uint[65] repeat 0

target triple = "amdgcn-amd-amdhsa"

define internal i32 @local_id() alwaysinline {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  ret i32 %id
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %counts) !reqd_work_group_size !{i32 128, i32 1, i32 1} {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %again = call i32 @local_id()
  %odd = and i32 %id, 1
  %mask = shl i32 %odd, 6
  %index = and i32 %again, %mask
  %count = getelementptr i32, ptr addrspace(1) %counts, i32 %index
  %old = atomicrmw add ptr addrspace(1) %count, i32 1 syncscope("agent") monotonic
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %total = load volatile i32, ptr addrspace(1) %counts
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %total, ptr addrspace(1) %out.at
  ret void
}
