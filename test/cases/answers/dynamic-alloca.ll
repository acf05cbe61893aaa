; Blocks of uniform and divergent sizes are aligned as asked, and overlap neither each other, nor a
; fixed slot, nor the frame of a later call.
; gpu: gfx600 gfx942 gfx1030

; [test]
; kernel_name: uniform
; global_size: 4
; arg_out: 0 buffer uint[4] 489 490 491 492
; arg_in: 1 uint 9

; [test]
; kernel_name: divergent
; global_size: 4
; arg_out: 0 buffer uint[4] 321 595 869 1143

; [test]
; kernel_name: in_callee
; global_size: 4
; arg_out: 0 buffer uint[4] 1140 1315 596 771

target triple = "amdgcn-amd-amdhsa"

define internal void @fill(ptr addrspace(5) %p, i32 %n, i32 %x) noinline {
entry:
  %own = alloca [16 x i32], addrspace(5)
  call void @llvm.memset.p5.i32(ptr addrspace(5) align 4 %own, i8 -1, i32 64, i1 true)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr addrspace(5) %p, i32 %i
  store i32 %x, ptr addrspace(5) %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal i32 @sum(ptr addrspace(5) %p, i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %s = phi i32 [ 0, %entry ], [ %r, %loop ]
  %at = getelementptr i32, ptr addrspace(5) %p, i32 %i
  %x = load i32, ptr addrspace(5) %at
  %r = add i32 %s, %x
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %r
}

; 21 * n + fixed, plus the bits by which the second block is misaligned.
define internal i32 @blocks(i32 %n, i32 %fixed) alwaysinline {
  %slot = alloca i32, addrspace(5)
  store volatile i32 %fixed, ptr addrspace(5) %slot
  %a = alloca i32, i32 %n, addrspace(5)
  %b = alloca i32, i32 %n, align 128, addrspace(5)
  call void @fill(ptr addrspace(5) %a, i32 %n, i32 1)
  call void @fill(ptr addrspace(5) %b, i32 %n, i32 20)
  %sum.a = call i32 @sum(ptr addrspace(5) %a, i32 %n)
  %sum.b = call i32 @sum(ptr addrspace(5) %b, i32 %n)
  %kept = load volatile i32, ptr addrspace(5) %slot
  store volatile ptr addrspace(5) %b, ptr addrspace(5) %slot
  %address = load volatile i32, ptr addrspace(5) %slot
  %low = and i32 %address, 127
  %both = add i32 %sum.a, %sum.b
  %all = add i32 %both, %kept
  %r = add i32 %all, %low
  ret i32 %r
}

define amdgpu_kernel void @uniform(ptr addrspace(1) %out, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %fixed = add i32 %id, 300
  %r = call i32 @blocks(i32 %n, i32 %fixed)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}

define amdgpu_kernel void @divergent(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %fixed = add i32 %id, 300
  %step = mul i32 %id, 13
  %n = add i32 %step, 1
  %r = call i32 @blocks(i32 %n, i32 %fixed)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}

define internal i32 @callee(i32 %id) noinline {
entry:
  %fixed = add i32 %id, 300
  %step = mul i32 %id, 13
  %n = sub i32 40, %step
  %first = call i32 @blocks(i32 %n, i32 %fixed)
  %odd = trunc i32 %id to i1
  br i1 %odd, label %again, label %done
again:
  %second = call i32 @blocks(i32 7, i32 300)
  br label %done
done:
  %more = phi i32 [ 0, %entry ], [ %second, %again ]
  %r = add i32 %first, %more
  ret i32 %r
}

define amdgpu_kernel void @in_callee(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @callee(i32 %id)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
