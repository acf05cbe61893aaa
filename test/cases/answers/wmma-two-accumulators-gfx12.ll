; Two accumulators start at zero, also when the loop is skipped, and are not copied in it. A trip
; with every factor equal to n adds 16n to the first and 16n^2 to the second.
; gpu: gfx1200
; must: v_wmma
; must-not: (?m)^(\.LBB\w+):(?:(?!^\.LBB)[\s\S])*?v_(accvgpr|mov_b64|(dual_)?mov_b32\S* v\d+, v)[\s\S]*?s_cbranch_\w+ \1$

; [test]
; name: 0 steps
; kernel_name: k
; global_size: 32
; arg_out: 0 buffer float[512] repeat 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
; arg_in: 1 int 0

; [test]
; name: 3 steps
; kernel_name: k
; global_size: 32
; arg_out: 0 buffer float[512] repeat 96 96 96 96 96 96 96 96 224 224 224 224 224 224 224 224
; arg_in: 1 int 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %steps) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %none = icmp eq i32 %steps, 0
  br i1 %none, label %exit, label %loop

loop:
  %step = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <8 x float> [ zeroinitializer, %entry ], [ %sum.next, %loop ]
  %squares = phi <8 x float> [ zeroinitializer, %entry ], [ %squares.next, %loop ]
  %x = phi <8 x half> [ splat (half 1.0), %entry ], [ %x.next, %loop ]
  %sum.next = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<8 x half> %x, <8 x half> splat (half 1.0), <8 x float> %sum)
  %squares.next = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<8 x half> %x, <8 x half> %x, <8 x float> %squares)
  %x.next = fadd <8 x half> %x, splat (half 1.0)
  %next = add i32 %step, 1
  %done = icmp eq i32 %next, %steps
  br i1 %done, label %exit, label %loop

exit:
  %first = phi <8 x float> [ zeroinitializer, %entry ], [ %sum.next, %loop ]
  %second = phi <8 x float> [ zeroinitializer, %entry ], [ %squares.next, %loop ]
  %first.p = getelementptr [2 x <8 x float>], ptr addrspace(1) %out, i32 %id
  store <8 x float> %first, ptr addrspace(1) %first.p
  %second.p = getelementptr <8 x float>, ptr addrspace(1) %first.p, i32 1
  store <8 x float> %second, ptr addrspace(1) %second.p
  ret void
}
