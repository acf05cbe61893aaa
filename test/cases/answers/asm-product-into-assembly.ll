; gpu: gfx90a gfx942 gfx950
; expect: One piece of assembly reads the sums of a matrix product in another.

; [test]
; kernel_name: k
; global_size: 64 1 1
; local_size: 64 1 1
; arg_in: 1 float 4
; arg_out: 0 buffer float[1] 128

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %sums = call <4 x float> asm "v_mfma_f32_16x16x4f32 $0, $1, $1, 0", "=&v,v"(float %x)
  %sum = extractelement <4 x float> %sums, i32 1
  %r = call float asm "v_add_f32 $0, $1, $1", "=v,v"(float %sum)
  store float %r, ptr addrspace(1) %out
  ret void
}
