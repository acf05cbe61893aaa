; An `or` with all ones is all ones, also if only a pass after selection finds that two loops carry nothing else.
; gpu: gfx900 gfx1100 gfx1201

; [test]
; kernel_name: k
; global_size: 2
; arg_out: 0 buffer int[2] -1 -1
; arg_in: 1 uint 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %ones = phi i32 [ -1, %entry ], [ %same, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %join ]
  %carried = phi i32 [ %ones, %outer ], [ %same, %join ]
  %odd = icmp eq i32 %j, %id
  br i1 %odd, label %side, label %join
side:
  store volatile i32 %j, ptr addrspace(1) %p
  br label %join
join:
  %same = phi i32 [ %carried, %side ], [ %ones, %inner ]
  %j.next = add i32 %j, 1
  %again = icmp ult i32 %j.next, %n
  br i1 %again, label %inner, label %latch
latch:
  %all = or i32 %id, %same
  store volatile i32 %all, ptr addrspace(1) %p
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %n
  br i1 %more, label %outer, label %exit
exit:
  ret void
}
