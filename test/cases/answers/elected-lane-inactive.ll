; gpu: gfx900 gfx90a
; expect: The first lane of an earlier ballot does not enter the branch, so a ballot there lacks it. The two halves of the count are in different blocks.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 9 0 0 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 9, ptr addrspace(1) %at
  %b = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %lo = trunc i64 %b to i32
  %c0 = call i32 @llvm.amdgcn.mbcnt.lo(i32 %lo, i32 0)
  %c = icmp ne i32 %c0, 0
  br i1 %c, label %in, label %exit
in:
  %s = lshr i64 %b, 32
  %hi = trunc i64 %s to i32
  %c1 = call i32 @llvm.amdgcn.mbcnt.hi(i32 %hi, i32 %c0)
  %e = icmp eq i32 %c1, 0
  %v = call i64 @llvm.amdgcn.ballot.i64(i1 %e)
  %r = trunc i64 %v to i32
  store i32 %r, ptr addrspace(1) %at
  br label %exit
exit:
  ret void
}
