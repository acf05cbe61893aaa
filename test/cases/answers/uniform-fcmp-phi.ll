; A uniform flag merged from two float comparisons compiles and picks the right value, though only
; the vector unit can compare floats here.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 0 1 2 3
; arg_in: 1 buffer uint[1] 0
; arg_in: 2 float -2.0
; arg_in: 3 float 1.5
; arg_in: 4 uint 0

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 77 77 77 77
; arg_out: 1 buffer uint[1] 4
; arg_in: 2 float -2.0
; arg_in: 3 float 1.5
; arg_in: 4 uint 4

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %seen, float %a, float %b, i32 %mode) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %less = fcmp olt float %a, %b
  %plain = icmp eq i32 %mode, 0
  br i1 %plain, label %join, label %other

other:
  store i32 %mode, ptr addrspace(1) %seen
  %positive = fcmp ogt float %a, 0.0
  br label %join

join:
  %flag = phi i1 [ %less, %entry ], [ %positive, %other ]
  %r = select i1 %flag, i32 %id, i32 77
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
