; gpu: gfx90a gfx942 gfx950
; expect: The sums of a matrix product in assembly are a factor of another in assembly.

; [test]
; kernel_name: k
; global_size: 64 1 1
; local_size: 64 1 1
; arg_in: 1 float 1
; arg_out: 0 buffer float[1] 68

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %sums = call <4 x float> asm "v_mfma_f32_16x16x4f32 $0, $1, $1, 0", "=&v,v"(float %x)
  %sum = extractelement <4 x float> %sums, i32 1
  %again = call <4 x float> asm "v_mfma_f32_16x16x4f32 $0, $1, $1, 0", "=&v,v"(float %sum)
  %all = fadd <4 x float> %again, %sums
  %r = call float @llvm.vector.reduce.fmax(<4 x float> %all)
  store float %r, ptr addrspace(1) %out
  ret void
}
