; Each trip loads what the one before stored, with a barrier between them.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_in: 0 buffer int[5] 1 0 0 0 0
; arg_out: 0 buffer int[5] 1 3 9 27 81
; arg_in: 1 uint 4

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %here = phi ptr addrspace(1) [ %out, %entry ], [ %there, %loop ]
  %x = load i32, ptr addrspace(1) %here
  %y = mul i32 %x, 3
  %there = getelementptr inbounds i32, ptr addrspace(1) %here, i64 1
  store i32 %y, ptr addrspace(1) %there
  call void @llvm.amdgcn.wave.barrier()
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
