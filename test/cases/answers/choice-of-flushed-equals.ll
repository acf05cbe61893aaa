; A function that flushes finds a denormal equal to its negation, and a choice between them shows that.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[2] 0x8000003f 0x3f
; arg_in: 1 uint 0x3f

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %bits) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %x = bitcast i32 %bits to float
  %minus = fneg float %x
  %differ = fcmp une float %x, %minus
  %second = select nsz i1 %differ, float %x, float %minus
  %equal = fcmp oeq float %x, %minus
  %first = select nsz i1 %equal, float %x, float %minus
  %one = insertelement <2 x float> poison, float %second, i32 0
  %two = insertelement <2 x float> %one, float %first, i32 1
  store <2 x float> %two, ptr addrspace(1) %out
  ret void
}
