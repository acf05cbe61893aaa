; A loop is left by the lanes of a mask that is read from a lane. Those of them that never entered
; stay off after it.
; gpu: gfx1030 gfx1100 gfx1200

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_in: 0 buffer uint[4] 15 15 15 15
; arg_out: 0 buffer uint[4] 7 7 15 15

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %first = load volatile i32, ptr addrspace(1) %p
  %some = icmp ult i32 %id, 2
  br i1 %some, label %loop, label %end
loop:
  %word = load volatile i32, ptr addrspace(1) %p
  %mask = call i32 @llvm.amdgcn.readfirstlane(i32 %word)
  %done = call i1 @llvm.amdgcn.inverse.ballot.i32(i32 %mask)
  br i1 %done, label %after, label %loop
after:
  store i32 7, ptr addrspace(1) %p
  br label %end
end:
  ret void
}
