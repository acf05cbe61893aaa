; A uniform phi that a matrix product adds to can still be read by scalar instructions.
; gpu: gfx908 gfx942

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[2] 54 250
; arg_in: 1 uint 5

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %u) {
entry:
  %none = icmp eq i32 %u, 0
  br i1 %none, label %then, label %join
then:
  store volatile i32 0, ptr addrspace(1) %out
  br label %join
join:
  %start = phi <4 x i32> [ <i32 50, i32 50, i32 7, i32 8>, %entry ], [ <i32 1, i32 2, i32 3, i32 4>, %then ]
  %sum = call <4 x i32> @llvm.amdgcn.mfma.i32.4x4x4i8(i32 2, i32 2, <4 x i32> %start, i32 0, i32 0, i32 0)
  %held = call <4 x i32> asm "", "=a,0"(<4 x i32> %sum)
  %first = extractelement <4 x i32> %held, i32 0
  store volatile i32 %first, ptr addrspace(1) %out
  %part = extractelement <4 x i32> %start, i32 1
  %scaled = mul i32 %part, %u
  %second = getelementptr i32, ptr addrspace(1) %out, i32 1
  store volatile i32 %scaled, ptr addrspace(1) %second
  ret void
}
