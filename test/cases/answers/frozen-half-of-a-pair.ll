; A frozen word is one value, even if it was the undefined half of a pair that passed through a phi.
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
  %e = insertelement <2 x i32> poison, i32 %x, i32 0
  %e2 = bitcast <2 x i32> %e to i64
  br i1 %defines, label %set, label %join

set:
  %l = load volatile i64, ptr addrspace(1) %out
  br label %join

join:
  %m = phi i64 [%e2, %entry], [%l, %set]
  %h = lshr i64 %m, 32
  %maybe = trunc i64 %h to i32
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
