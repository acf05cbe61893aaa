; A product and a sum that both allow contraction are rounded once, and others twice. With
; x = 1 + 2^-12, the square is 1 + 2^-11 + 2^-24, and only a fused operation keeps its last term.
; gpu: gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[4] 0x3a000400 0x3a000400 0xba000400 0x3a000000
; arg_in: 1 buffer uint[2] 0x3f800800 0x3f800800

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x = load float, ptr addrspace(1) %x.p
  %y.p = getelementptr float, ptr addrspace(1) %x.p, i32 1
  %y = load float, ptr addrspace(1) %y.p
  %square = fmul contract float %x, %x
  %sum = fadd contract float %square, -1.0
  %less = fsub contract float %square, 1.0
  %from = fsub contract float 1.0, %square
  %rounded = fmul float %x, %y
  %twice = fadd contract float %rounded, -1.0
  %v0 = insertelement <4 x float> poison, float %sum, i32 0
  %v1 = insertelement <4 x float> %v0, float %less, i32 1
  %v2 = insertelement <4 x float> %v1, float %from, i32 2
  %v3 = insertelement <4 x float> %v2, float %twice, i32 3
  store <4 x float> %v3, ptr addrspace(1) %out
  ret void
}
