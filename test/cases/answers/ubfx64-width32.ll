; Each lane gets bits 9 to 40 of its 64-bit input, zero-extended.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer ulong[4] 0xb3c4d5e6 0x4c3b2a19 0x7fff80 0xffc00040
; arg_in: 1 buffer ulong[4] 0x123456789abcdef 0xfedcba9876543210 0x8000ffff0001 0x7fff7fff80008000

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i64, ptr addrspace(1) %in, i32 %id
  %x = load i64, ptr addrspace(1) %x.p
  %down = lshr i64 %x, 9
  %field = and i64 %down, 4294967295
  %out.p = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %field, ptr addrspace(1) %out.p
  ret void
}
