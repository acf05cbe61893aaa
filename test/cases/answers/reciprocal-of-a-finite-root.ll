; The root of zero is finite, as its flag says. Its reciprocal is not.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer int[1] 1
; arg_in: 1 uint 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %bits) {
  %x = bitcast i32 %bits to float
  %root = call contract ninf float @llvm.sqrt.f32(float %x), !fpmath !{float 2.0}
  %r = fdiv contract float 1.0, %root, !fpmath !{float 2.5}
  %infinite = fcmp oeq float %r, 0x7FF0000000000000
  %word = zext i1 %infinite to i32
  store i32 %word, ptr addrspace(1) %out
  ret void
}
