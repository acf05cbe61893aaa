; gpu: gfx900
; A branch with two equal successors in an irreducible cycle.
; flags: -wavesel-pipeline=lean

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[1] 33
; arg_in: 1 uint 0
; arg_in: 2 uint 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %start, i32 %mode) {
entry:
  %is.zero = icmp eq i32 %start, 0
  br i1 %is.zero, label %first, label %side

side:
  br label %second

first:
  %a = phi i32 [ 0, %entry ], [ %b.next, %second ]
  %a.next = add i32 %a, 1
  %either = icmp eq i32 %mode, 1
  br i1 %either, label %second, label %second

second:
  %b = phi i32 [ 7, %side ], [ %a.next, %first ], [ %a.next, %first ]
  %b.next = add i32 %b, 10
  %again = icmp ult i32 %b.next, 30
  br i1 %again, label %first, label %done

done:
  store i32 %b.next, ptr addrspace(1) %out
  ret void
}
