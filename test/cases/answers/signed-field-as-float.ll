; A field whose sign is extended keeps that sign when its bits are taken for a float.
; gpu: gfx803 gfx900 gfx942 gfx1030

; [test]
; kernel_name: k
; global_size: 2 1 1
; local_size: 2 1 1
; arg_in: 1 buffer uint[2] 0xc0003c00 0x1234c000
; arg_out: 0 buffer uint[4] 1 0 0 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %q = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %word = load i32, ptr addrspace(1) %q
  %high = ashr i32 %word, 16
  %float = bitcast i32 %high to float
  %sum = fadd float %float, 1.0
  %same = fcmp ueq float %sum, 2.0
  %low = trunc i32 %word to i16
  %byte = ashr i16 %low, 8
  %half = bitcast i16 %byte to half
  %next = fadd half %half, 1.0
  %also = fcmp ueq half %next, 2.0
  %first = insertelement <2 x i1> poison, i1 %same, i32 0
  %both = insertelement <2 x i1> %first, i1 %also, i32 1
  %words = zext <2 x i1> %both to <2 x i32>
  %p = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %words, ptr addrspace(1) %p
  ret void
}
