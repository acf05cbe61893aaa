; A constrained conversion from an integer of an odd width rounds in the mode of its own place: it is neither folded nor shared.
; gpu: gfx900 gfx1200

; [test]
; name: constant
; kernel_name: folded
; global_size: 1
; arg_out: 0 buffer uint[1] 0x4b800001

; [test]
; name: variable
; kernel_name: shared
; global_size: 1
; arg_out: 0 buffer uint[2] 0x4b800001 0x4b800000
; arg_in: 1 uint 0x1000001

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @folded(ptr addrspace(1) %out) strictfp {
  call void @llvm.set.rounding(i32 2) strictfp
  %up = call float @llvm.experimental.constrained.uitofp.f32.i48(i48 16777217,
      metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  store float %up, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @shared(ptr addrspace(1) %out, i32 %word) strictfp {
  %x = trunc i32 %word to i28
  call void @llvm.set.rounding(i32 2) strictfp
  %up = call float @llvm.experimental.constrained.uitofp.f32.i28(i28 %x,
      metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  call void @llvm.set.rounding(i32 3) strictfp
  %down = call float @llvm.experimental.constrained.uitofp.f32.i28(i28 %x,
      metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  %second = getelementptr float, ptr addrspace(1) %out, i32 1
  store float %up, ptr addrspace(1) %out
  store float %down, ptr addrspace(1) %second
  ret void
}
