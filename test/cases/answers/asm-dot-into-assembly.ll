; gpu: gfx90a gfx942 gfx950
; expect: One piece of assembly reads a dot product from another.

; [test]
; kernel_name: k
; global_size: 64 1 1
; local_size: 64 1 1
; arg_in: 1 int 3
; arg_out: 0 buffer int[1] 18

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %dot = call i32 asm "v_dot4_i32_i8 $0, $1, $1, 0", "=v,v"(i32 %x)
  %r = call i32 asm "v_add_u32 $0, $1, $1", "=v,v"(i32 %dot)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
