; A frozen element is one value, even if its vector left it undefined.
; gpu: gfx900 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 1 1 1 1
; arg_in: 1 uint 0


target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store volatile i32 %id, ptr addrspace(1) %p
  %defines = icmp eq i32 %x, 1
  br i1 %defines, label %set, label %join

set:
  br label %join

join:
  %z = load volatile i32, ptr addrspace(1) %out
  %e = insertelement <16 x i32> poison, i32 %z, i32 7
  %maybe = extractelement <16 x i32> %e, i32 %x
  %frozen = freeze i32 %maybe
  %bit = and i32 %frozen, 1
  %odd = icmp ne i32 %bit, %x
  br i1 %odd, label %isodd, label %iseven

isodd:
  store volatile i32 %bit, ptr addrspace(1) %p
  ret void

iseven:
  %one = add i32 %bit, 1
  store i32 %one, ptr addrspace(1) %p
  ret void
}
