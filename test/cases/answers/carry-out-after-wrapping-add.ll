; The addition of x and y wraps and its carry is thrown away. The stored carry comes only from
; adding the carry of the low word to that wrapped sum.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 16 12 0 1
; arg_out: 1 buffer uint[4] 0 0 1 0
; arg_in: 2 buffer uint[4] 0xfffffff0 5 0xfffffffe 0x80000000
; arg_in: 3 buffer uint[4] 32 6 1 0x80000000
; arg_in: 4 buffer uint[4] 1 0xffffffff 0xfffffff0 0xffffff80
; arg_in: 5 uint 256

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %carries, ptr addrspace(1) %xs, ptr addrspace(1) %ys, ptr addrspace(1) %lows, i32 %step) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.p
  %y.p = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.p
  %low.p = getelementptr i32, ptr addrspace(1) %lows, i32 %id
  %low = load i32, ptr addrspace(1) %low.p
  %low.pair = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %low, i32 %step)
  %low.over = extractvalue { i32, i1 } %low.pair, 1
  %carry.in = zext i1 %low.over to i32
  %wrapped = add i32 %x, %y
  %pair = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %wrapped, i32 %carry.in)
  %sum = extractvalue { i32, i1 } %pair, 0
  %over = extractvalue { i32, i1 } %pair, 1
  %carry = zext i1 %over to i32
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %out.p
  %carries.p = getelementptr i32, ptr addrspace(1) %carries, i32 %id
  store i32 %carry, ptr addrspace(1) %carries.p
  ret void
}
