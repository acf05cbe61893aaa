; Lanes that took the branch store 11 and the others 29. The phi differs between lanes although both
; of its inputs are constants.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 11 29 11 29
; arg_out: 1 buffer uint[1] 1
; arg_in: 2 buffer uint[4] 3 50 7 90

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %seen, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %x.p
  %small = icmp ult i32 %x, 10
  br i1 %small, label %note, label %join

note:
  store i32 1, ptr addrspace(1) %seen
  br label %join

join:
  %r = phi i32 [ 11, %note ], [ 29, %entry ]
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
