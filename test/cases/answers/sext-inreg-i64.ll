; Each lane sign-extends the low 48 bits of its value; the high word of the result comes from the
; high word of the source.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer ulong[4] 0x456789abcdba 0xffffba9876543245 0xffff8000ffff0054 0x7fff80008055
; arg_in: 1 buffer ulong[4] 0x123456789abcdef 0xfedcba9876543210 0x8000ffff0001 0x7fff7fff80008000
; arg_in: 2 ulong 85

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %key) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %x = load i64, ptr addrspace(1) %x.p
  %mixed = xor i64 %x, %key
  %up = shl i64 %mixed, 16
  %r = ashr i64 %up, 16
  %out.p = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %out.p
  ret void
}
