; fptrunc.round rounds to the nearest when it is told to, whatever the mode is.
; gpu: gfx900 gfx1200

; [test]
; kernel_name: nearest
; global_size: 1
; arg_out: 0 buffer ushort[1] 0x3c00
; arg_in: 1 uint 0x3f800001

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @nearest(ptr addrspace(1) %out, float %x) strictfp {
  call void @llvm.set.rounding(i32 2) strictfp
  %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.tonearest") strictfp
  store half %r, ptr addrspace(1) %out
  ret void
}
