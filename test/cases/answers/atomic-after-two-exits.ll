; Two lanes leave the loop early and add 1. The others leave together and add 100.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_in: 0 buffer int[1] 0
; arg_out: 0 buffer int[1] 202
; arg_in: 1 uint 2

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %all = icmp eq i32 %i, %n
  br i1 %all, label %done, label %latch
latch:
  %next = add i32 %i, 1
  %own = icmp eq i32 %i, %id
  br i1 %own, label %done, label %loop
done:
  %amount = phi i32 [ 100, %loop ], [ 1, %latch ]
  %old = atomicrmw add ptr addrspace(1) %out, i32 %amount syncscope("agent") monotonic
  ret void
}
