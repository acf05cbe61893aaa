; gpu: gfx900 gfx1100
; expect: An input names the register of an early-clobber output, and another input with the same value stays apart.

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer uint[4] 8 9 10 11

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 asm "v_mov_b32 $0, 8\0Av_or_b32 $0, $0, $2", "=&{v0},{v0},v"(i32 %id, i32 %id)
  %out.at = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.at
  ret void
}
