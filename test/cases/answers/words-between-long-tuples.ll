; The allocator of -O0 cannot hold both vectors in 64 VGPRs, less the one for SGPRs that it spills.
; gpu: gfx803 gfx908
; flags: -O0
; [test]
; kernel_name: k
; global_size: 1
; local_size: 1
; arg_out: 0 buffer int[4] 31 30 1 0
; arg_in: 1 int 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  %counted = call <32 x i32> asm "", "=v,0"(<32 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31>)
  %turned = shufflevector <32 x i32> %counted, <32 x i32> poison, <32 x i32> <i32 31, i32 30, i32 29, i32 28, i32 27, i32 26, i32 25, i32 24, i32 23, i32 22, i32 21, i32 20, i32 19, i32 18, i32 17, i32 16, i32 15, i32 14, i32 13, i32 12, i32 11, i32 10, i32 9, i32 8, i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %held = call <32 x i32> asm "", "=v,0"(<32 x i32> %turned)
  %ends = shufflevector <32 x i32> %held, <32 x i32> poison, <4 x i32> <i32 0, i32 1, i32 30, i32 31>
  %any = icmp ne i32 %n, 0
  br i1 %any, label %write, label %done
write:
  store <4 x i32> %ends, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
