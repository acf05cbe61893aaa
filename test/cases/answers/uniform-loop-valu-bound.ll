; A uniform loop with two exits, whose bound is converted from a float, compiles and runs the right
; number of times.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 18 99 180 261
; arg_in: 1 float 4.75
; arg_in: 2 uint 9

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 0x39a5 0x1204e 0x206f7 0x2eda0
; arg_in: 1 float 20.0
; arg_in: 2 uint 9

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %count, i32 %stop) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %bound = fptoui float %count to i32
  br label %head

head:
  %i = phi i32 [ 0, %entry ], [ %i.next, %body ]
  %acc = phi i32 [ %id, %entry ], [ %acc.next, %body ]
  %more = icmp ult i32 %i, %bound
  br i1 %more, label %body, label %exit

body:
  %tripled = mul i32 %acc, 3
  %acc.next = add i32 %tripled, %i
  %i.next = add i32 %i, 1
  %halt = icmp eq i32 %i, %stop
  br i1 %halt, label %exit, label %head

exit:
  %r = phi i32 [ %acc, %head ], [ %acc.next, %body ]
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
