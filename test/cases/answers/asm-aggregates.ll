; gpu: gfx700 gfx900 gfx1100
; expect: A struct or an array lies in an operand's registers as it does in memory.

; [test]
; kernel_name: k
; global_size: 2 1 1
; local_size: 2 1 1
; arg_out: 0 buffer uint[4] 0x00070000 9 0x00070001 9

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %short = trunc i32 %id to i16
  %struct = insertvalue { i16, i16, i32 } { i16 poison, i16 7, i32 9 }, i16 %short, 0
  %array = call [2 x i32] asm "v_mov_b32 v6, v4\0Av_mov_b32 v7, v5", "={v[6:7]},{v[4:5]}"({ i16, i16, i32 } %struct)
  %at = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id
  store [2 x i32] %array, ptr addrspace(1) %at
  ret void
}
