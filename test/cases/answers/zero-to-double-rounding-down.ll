; An unsigned zero becomes +0.0 when rounding down too, in a full wave.
; gpu: gfx900 gfx1100

; [test]
; kernel_name: k
; global_size: 64
; local_size: 64
; arg_out: 0 buffer uint[2] 0 0
; arg_in: 1 uint 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %zero) strictfp {
  call void @llvm.set.rounding(i32 3) strictfp
  %id = call i32 @llvm.amdgcn.workitem.id.x() strictfp
  %each = and i32 %id, %zero
  %r = call double @llvm.experimental.constrained.uitofp.f64.i32(i32 %each, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store double %r, ptr addrspace(1) %out
  ret void
}
