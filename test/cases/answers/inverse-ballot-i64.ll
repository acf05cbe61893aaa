; A 64-bit mask serves in both wave sizes.
; gpu: gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4
; local_size: 4
; arg_out: 0 buffer uint[4] 0 1 1 0
; arg_in: 1 ulong 0x900000006

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %mask) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %bit = call i1 @llvm.amdgcn.inverse.ballot(i64 %mask)
  %word = zext i1 %bit to i32
  %mine = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %word, ptr addrspace(1) %mine
  ret void
}
