; gpu: gfx900 gfx1100
; expect: A frozen condition is one value, even if it was undefined: a branch on it and a select on it agree.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 1 1 1 1
; arg_in: 1 uint 2

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store volatile i32 %id, ptr addrspace(1) %p
  %defines = icmp eq i32 %x, 1
  br i1 %defines, label %set, label %join

set:
  %loaded = load volatile i32, ptr addrspace(1) %out
  %test = icmp eq i32 %loaded, 5
  br label %join

join:
  %maybe = phi i1 [ undef, %entry ], [ %test, %set ]
  %odd = freeze i1 %maybe
  %other = icmp ugt i32 %id, 99
  %either = or i1 %odd, %other
  %bit = zext i1 %either to i32
  br i1 %odd, label %isodd, label %iseven

isodd:
  store volatile i32 %bit, ptr addrspace(1) %p
  ret void

iseven:
  %one = add i32 %bit, 1
  store i32 %one, ptr addrspace(1) %p
  ret void
}
