; Nested scalar `and`s that share a source come first where lanes meet again.
; gpu: gfx942 gfx1100

; [test]
; kernel_name: shared
; global_size: 2
; local_size: 2
; arg_out: 0 buffer uint[2] 4 1
; arg_in: 1 uint 6
; arg_in: 2 uint 7

; [test]
; kernel_name: ballot
; global_size: 2
; local_size: 2
; arg_out: 0 buffer uint[2] 3 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @shared(ptr addrspace(1) %out, i32 %a, i32 %b) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %sum = add i32 %a, %b
  store volatile i32 %sum, ptr addrspace(1) %mine
  %second = icmp eq i32 %id, 1
  br i1 %second, label %then, label %join
then:
  store volatile i32 1, ptr addrspace(1) %mine
  br label %join
join:
  %both = and i32 %a, %b
  %some = and i32 %b, 5
  %r = and i32 %both, %some
  store volatile i32 %r, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @ballot(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %second = icmp eq i32 %id, 1
  br i1 %second, label %then, label %join
then:
  store volatile i32 1, ptr addrspace(1) %mine
  br label %join
join:
  %lanes = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %r = and i32 %lanes, 16777215
  store volatile i32 %r, ptr addrspace(1) %out
  ret void
}
