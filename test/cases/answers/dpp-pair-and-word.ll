; A 64-bit value that DPP took from lane 1 is used both whole and by its low word.
; gpu: gfx90a gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 2
; local_size: 2
; arg_out: 0 buffer uint[8] 5 6 4 0 5 6 0 0
; arg_in: 0 buffer uint[8] 1 2 0 0 5 6 0 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  %x = load i64, ptr addrspace(1) %mine
  %moved = call i64 @llvm.amdgcn.update.dpp(i64 poison, i64 %x, i32 337, i32 15, i32 15, i1 true)
  store volatile i64 %moved, ptr addrspace(1) %mine
  %low = trunc i64 %moved to i32
  %own = trunc i64 %x to i32
  %r = xor i32 %low, %own
  %third = getelementptr i32, ptr addrspace(1) %mine, i32 2
  store volatile i32 %r, ptr addrspace(1) %third
  ret void
}
