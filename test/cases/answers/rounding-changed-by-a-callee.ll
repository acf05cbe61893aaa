; Equal constrained sums are not shared across a call that changes the rounding.
; gpu: gfx900 gfx1100 gfx1200

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[2] 0x3f800001 0x3f800000
; arg_in: 1 uint 0x3f800000
; arg_in: 2 uint 0x33c00000

target triple = "amdgcn-amd-amdhsa"

define internal void @towards_zero() noinline strictfp {
  call void @llvm.set.rounding(i32 0) strictfp
  ret void
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, float %y) strictfp {
  %before = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y,
      metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store float %before, ptr addrspace(1) %out
  call void @towards_zero() strictfp
  %after = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y,
      metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %second = getelementptr float, ptr addrspace(1) %out, i32 1
  store float %after, ptr addrspace(1) %second
  ret void
}
