; Rounded upward, a tiny double becomes the least half, also where floats alone are flushed.
; gpu: gfx900 gfx1200

; [test]
; kernel_name: tiny
; global_size: 1
; arg_out: 0 buffer ushort[1] 1
; arg_in: 1 double 1e-60

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @tiny(ptr addrspace(1) %out, double %x) strictfp
    "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  call void @llvm.set.rounding(i32 2) strictfp
  %up = call half @llvm.experimental.constrained.fptrunc.f16.f64(double %x,
      metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  store half %up, ptr addrspace(1) %out
  ret void
}
