; gpu: gfx900 gfx1100
; expect: The structurizer folds a phi of the id away, and a branch on a divergent mask of it stays divergent.
; flags: -O0

; [test]
; kernel_name: k
; global_size: 128 1 1
; local_size: 128 1 1
; arg_out: 0 buffer uint[128] 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1 2 1
; arg_in: 1 buffer uint[1] 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %sink) !reqd_work_group_size !{i32 128, i32 1, i32 1} {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = and i32 %id, 1
  %mask = shl i32 %odd, 6
  %third = icmp eq i32 %id, 3
  br i1 %third, label %aside, label %join
aside:
  store volatile i32 1, ptr addrspace(1) %sink
  br label %join
join:
  %again = phi i32 [ %id, %aside ], [ %id, %entry ]
  %masked = and i32 %again, %mask
  %set = icmp ne i32 %masked, 0
  br i1 %set, label %taken, label %end
taken:
  store volatile i32 1, ptr addrspace(1) %sink
  br label %end
end:
  %way = phi i32 [ 1, %taken ], [ 2, %join ]
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %way, ptr addrspace(1) %out.at
  ret void
}
