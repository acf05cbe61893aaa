; A function that flushes takes a denormal for zero, also if it is a constant that comes to light late.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[4] 0xff800000 0 0 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %tiny = freeze float 0x36A0000000000000
  %log = call float @llvm.log.f32(float %tiny)
  %root = call float @llvm.sqrt.f32(float %tiny)
  %up = call float @llvm.ceil.f32(float %tiny)
  %product = call float @llvm.fma.f32(float 0x36A0000000000000, float 0x47E0000000000000, float 0.0)
  %one = insertelement <4 x float> poison, float %log, i32 0
  %two = insertelement <4 x float> %one, float %root, i32 1
  %three = insertelement <4 x float> %two, float %up, i32 2
  %four = insertelement <4 x float> %three, float %product, i32 3
  store <4 x float> %four, ptr addrspace(1) %out
  ret void
}
