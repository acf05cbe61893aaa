; gpu: gfx90a gfx942 gfx950
; expect: A loop adds to half of an earlier product's result. Only its own sums are forwarded, so it must wait.

; [test]
; kernel_name: k
; global_size: 64 1 1
; local_size: 64 1 1
; arg_in: 1 float 1
; arg_in: 2 int 0
; arg_out: 0 buffer float[4] 40 40 40 40

target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x, i32 %c) {
entry:
  %a = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %x, float %x, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  %s = shufflevector <4 x float> %a, <4 x float> poison, <4 x i32> <i32 4, i32 5, i32 0, i32 1>
  br label %loop
loop:
  %v = phi <4 x float> [%s, %entry], [%m, %loop]
  %i = phi i32 [%c, %entry], [%j, %loop]
  %m = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %x, float %x, <4 x float> %v, i32 0, i32 0, i32 0)
  %j = add i32 %i, 1
  %t = icmp ult i32 %j, 9
  br i1 %t, label %loop, label %exit
exit:
  %r = shufflevector <4 x float> %m, <4 x float> poison, <4 x i32> <i32 2, i32 3, i32 2, i32 3>
  store <4 x float> %r, ptr addrspace(1) %out
  ret void
}
