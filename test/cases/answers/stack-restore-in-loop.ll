; A loop that lanes leave one by one gives its block back in each round: without that, the rounds
; would need more stack than there is. A block from before the loop is kept.
; gpu: gfx700 gfx1100

; [test]
; kernel_name: in_kernel
; global_size: 4
; arg_out: 0 buffer uint[4] 190 1406 2703 4081

; [test]
; kernel_name: in_callee
; global_size: 4
; arg_out: 0 buffer uint[4] 190 1406 2703 4081

target triple = "amdgcn-amd-amdhsa"

define internal i32 @rounds(i32 %id) alwaysinline {
entry:
  %few = add i32 %id, 1
  %kept = alloca i32, i32 %few, addrspace(5)
  %kept.p = getelementptr i32, ptr addrspace(5) %kept, i32 %id
  %mark = mul i32 %id, 1000
  store volatile i32 %mark, ptr addrspace(5) %kept.p
  %step = mul i32 %id, 9
  %count = add i32 %step, 20
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  %last = add i32 %step, 999
  %n = add i32 %last, 1
  %block = alloca i32, i32 %n, addrspace(5)
  %last.p = getelementptr i32, ptr addrspace(5) %block, i32 %last
  store volatile i32 %i, ptr addrspace(5) %last.p
  store volatile <4 x i32> splat (i32 -1), ptr addrspace(5) %block, align 4
  %x = load volatile i32, ptr addrspace(5) %last.p
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top)
  %sum = add i32 %s, %x
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ; The saved pointer has left the loop at a different time in each lane.
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top)
  %after = alloca i32, i32 %few, addrspace(5)
  %after.p = getelementptr i32, ptr addrspace(5) %after, i32 %id
  store volatile i32 -1, ptr addrspace(5) %after.p
  %still = load volatile i32, ptr addrspace(5) %kept.p
  %r = add i32 %sum, %still
  ret i32 %r
}

define amdgpu_kernel void @in_kernel(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @rounds(i32 %id)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}

define internal i32 @callee(i32 %id) noinline {
  %r = call i32 @rounds(i32 %id)
  ret i32 %r
}

define amdgpu_kernel void @in_callee(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @callee(i32 %id)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
