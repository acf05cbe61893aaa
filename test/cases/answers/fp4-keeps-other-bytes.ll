; gpu: gfx950
; expect: A stochastic conversion to fp4 writes one byte, and keeps the other three of the old word.

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[1] 0x11220044
; arg_in: 1 buffer uint[1] 0x11223344

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %old = load volatile i32, ptr addrspace(1) %in
  %r = call i32 @llvm.amdgcn.cvt.scalef32.sr.pk.fp4.f32(i32 %old, <2 x float> zeroinitializer, i32 0, float 1.0, i32 1)
  store i32 %r, ptr addrspace(1) %out
  ret void
}
