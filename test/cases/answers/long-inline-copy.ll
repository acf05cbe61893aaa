; A long inline copy and fill become loops, which stop at the last byte.
; gpu: gfx700 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uchar[4] 0 9 9 7
; arg_in: 1 buffer uchar[80000] repeat 0
; arg_in: 2 buffer uchar[80000] repeat 7

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %second = getelementptr i8, ptr addrspace(1) %from, i32 1
  call void @llvm.memset.inline(ptr addrspace(1) %second, i8 9, i32 74564, i1 false)
  call void @llvm.memcpy.inline(ptr addrspace(1) %to, ptr addrspace(1) %from, i64 74565, i1 false)
  %head = load <2 x i8>, ptr addrspace(1) %to
  %last = getelementptr i8, ptr addrspace(1) %to, i32 74564
  %tail = load <2 x i8>, ptr addrspace(1) %last
  %ends = shufflevector <2 x i8> %head, <2 x i8> %tail, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x i8> %ends, ptr addrspace(1) %out
  ret void
}
