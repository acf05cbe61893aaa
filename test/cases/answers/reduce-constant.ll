; A wave's sum, difference and xor of a constant depend on the number of lanes, also when the
; operand becomes a constant only in LLVM's own passes.
; gpu: gfx900 gfx1100

; [test]
; kernel_name: k
; global_size: 6
; local_size: 6
; arg_out: 0 buffer int[4] 18 -30 0 42

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %sum = call i32 @llvm.amdgcn.wave.reduce.add(i32 3, i32 0)
  %difference = call i32 @llvm.amdgcn.wave.reduce.sub(i32 5, i32 0)
  %parity = call i32 @llvm.amdgcn.wave.reduce.xor(i32 9, i32 0)
  %seven = call i64 @llvm.amdgcn.wave.reduce.umax(i64 7, i32 0)
  %wide = call i64 @llvm.amdgcn.wave.reduce.add(i64 %seven, i32 0)
  %late = trunc i64 %wide to i32
  %v1 = insertelement <4 x i32> poison, i32 %sum, i32 0
  %v2 = insertelement <4 x i32> %v1, i32 %difference, i32 1
  %v3 = insertelement <4 x i32> %v2, i32 %parity, i32 2
  %v4 = insertelement <4 x i32> %v3, i32 %late, i32 3
  store <4 x i32> %v4, ptr addrspace(1) %out
  ret void
}
