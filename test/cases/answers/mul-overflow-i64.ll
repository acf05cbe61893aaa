; A signed 64-bit multiply with an overflow check compiles. Each lane stores the wrapped product and
; whether it overflowed.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer ulong[4] 0xfffffffffffffff1 0x8000000000000000 0x8000000000000000 0x8000000000000000
; arg_out: 1 buffer uint[4] 0 1 0 1
; arg_in: 2 buffer ulong[4] 3 0x100000000 0xffffffff80000000 0x8000000000000000
; arg_in: 3 buffer ulong[4] 0xfffffffffffffffb 0x80000000 0x100000000 0xffffffffffffffff

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %flags, ptr addrspace(1) %as, ptr addrspace(1) %bs) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a.p = getelementptr i64, ptr addrspace(1) %as, i32 %id
  %a = load i64, ptr addrspace(1) %a.p
  %b.p = getelementptr i64, ptr addrspace(1) %bs, i32 %id
  %b = load i64, ptr addrspace(1) %b.p
  %pair = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
  %product = extractvalue { i64, i1 } %pair, 0
  %over = extractvalue { i64, i1 } %pair, 1
  %flag = zext i1 %over to i32
  %out.p = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %product, ptr addrspace(1) %out.p
  %flags.p = getelementptr i32, ptr addrspace(1) %flags, i32 %id
  store i32 %flag, ptr addrspace(1) %flags.p
  ret void
}
