; gpu: gfx908
; expect: Assembly moves a fresh value to an AGPR, which is then read at once.

; [test]
; kernel_name: k
; global_size: 64 1 1
; local_size: 64 1 1
; arg_in: 1 int 3
; arg_out: 0 buffer int[1] 3

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %r = call i32 asm "v_accvgpr_write_b32 $0, $1", "=a,v"(i32 %x)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
