; LLVM carries a vector of small elements round a loop in words, by casts that change its size.
; gpu: gfx700 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[2] 6 1
; arg_in: 1 uint 2

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %short = phi <2 x i3> [ zeroinitializer, %entry ], [ %short.next, %loop ]
  %long = phi <20 x i3> [ zeroinitializer, %entry ], [ %long.next, %loop ]
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %short.next = add <2 x i3> %short, <i3 1, i3 3>
  %long.next = add <20 x i3> %long, splat (i3 3)
  %i.next = add i32 %i, 1
  %again = icmp ult i32 %i, %n
  br i1 %again, label %loop, label %exit
exit:
  %a = extractelement <2 x i3> %short, i32 1
  %b = extractelement <20 x i3> %long.next, i32 19
  %r0 = insertelement <2 x i3> poison, i3 %a, i32 0
  %r1 = insertelement <2 x i3> %r0, i3 %b, i32 1
  %r = zext <2 x i3> %r1 to <2 x i32>
  store <2 x i32> %r, ptr addrspace(1) %out
  ret void
}
