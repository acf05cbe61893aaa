; A frozen load from a buffer is one value, even if its offset was undefined.
; gpu: gfx900 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 1 1 1 1
; arg_in: 1 uint 0
; arg_in: 2 buffer uint[16] 256 1 0 1 0 1 0 1 0 1 0 1 0 1 0 1
; arg_in: 3 uint 19


target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x, ptr addrspace(1) %in, i32 %j) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store volatile i32 %id, ptr addrspace(1) %p
  %defines = icmp eq i32 %x, 1
  br i1 %defines, label %set, label %join

set:
  br label %join

join:
  %u = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 0, i64 64, i32 159744)
  %maybe = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %u, i32 undef, i32 0, i32 0)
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
