; An insertion at an index that a loop carries round leaves the elements below it alone.
; gpu: gfx900 gfx1100
; flags: -O0

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[9] 10 99 12 13 14 15 16 17 0
; arg_in: 1 buffer uint[8] 10 11 12 13 14 15 16 17
; arg_in: 2 uint 2

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %old = load <8 x i32>, ptr addrspace(1) %in
  %last = getelementptr i32, ptr addrspace(1) %out, i32 8
  br label %loop

loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %state = phi i32 [ %id, %entry ], [ %index, %loop ]
  %group = and i32 %state, 4
  %index = add i32 %group, 1
  %new = insertelement <8 x i32> %old, i32 99, i32 %index
  store volatile <8 x i32> %new, ptr addrspace(1) %out
  %product = mul i32 %group, %id
  store volatile i32 %product, ptr addrspace(1) %last
  %next = add i32 %count, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %exit

exit:
  ret void
}
