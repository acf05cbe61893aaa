; gpu: gfx900
; flags: -wavesel-pipeline=lean
; expect: A ballot that reaches strict.wwm only through SCC still counts the inactive lanes.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 10 10 10 10

target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %v = call i32 @llvm.amdgcn.set.inactive.i32(i32 %id, i32 99)
  %c = icmp eq i32 %v, 99
  %b = call i64 @llvm.amdgcn.ballot.i64(i1 %c)
  %any = icmp ne i64 %b, 0
  %s = select i1 %any, i32 10, i32 20
  %r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %s)
  store i32 %r, ptr addrspace(1) %p
  ret void
}
