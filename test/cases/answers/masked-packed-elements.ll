; The elements of a masked access lie end to end, as those of a plain one do.
; gpu: gfx700 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[4] 0x00060504 0x0c0b0a 0x05 0xf5
; arg_in: 1 buffer uint[4] 0x04030201 0x08070605 0x0c0b0a09 0xff
; arg_in: 2 uint 10

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %chosen) {
  %nibble = trunc i32 %chosen to i4
  %mask = bitcast i4 %nibble to <4 x i1>
  %triples = call <4 x i24> @llvm.masked.load(ptr addrspace(1) align 4 %in, <4 x i1> %mask, <4 x i24> zeroinitializer)
  %odd = shufflevector <4 x i24> %triples, <4 x i24> poison, <2 x i32> <i32 1, i32 3>
  %words = zext <2 x i24> %odd to <2 x i32>
  store <2 x i32> %words, ptr addrspace(1) %out
  %bits = call <4 x i1> @llvm.masked.load(ptr addrspace(1) align 4 %in, <4 x i1> %mask, <4 x i1> splat (i1 true))
  %packed = bitcast <4 x i1> %bits to i4
  %third = zext i4 %packed to i32
  %third.at = getelementptr i32, ptr addrspace(1) %out, i32 2
  store i32 %third, ptr addrspace(1) %third.at
  %fourth.at = getelementptr i32, ptr addrspace(1) %out, i32 3
  store i32 255, ptr addrspace(1) %fourth.at
  %byte = trunc i32 %chosen to i8
  %eight = bitcast i8 %byte to <8 x i1>
  call void @llvm.masked.store(<8 x i1> zeroinitializer, ptr addrspace(1) align 4 %fourth.at, <8 x i1> %eight)
  ret void
}
