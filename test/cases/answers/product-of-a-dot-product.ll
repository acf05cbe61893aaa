; A matrix product must wait for the dot product that makes its factor.
; gpu: gfx90a gfx942 gfx950

; [test]
; kernel_name: k
; global_size: 64
; local_size: 64
; arg_out: 0 buffer int[4] repeat 25
; arg_in: 1 int 258

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %bytes) {
  %five = call i32 @llvm.amdgcn.udot4(i32 %bytes, i32 %bytes, i32 0, i1 false)
  %sums = call <4 x i32> @llvm.amdgcn.mfma.i32.4x4x4i8(i32 %five, i32 %five, <4 x i32> zeroinitializer, i32 0, i32 0, i32 0)
  store <4 x i32> %sums, ptr addrspace(1) %out
  ret void
}
