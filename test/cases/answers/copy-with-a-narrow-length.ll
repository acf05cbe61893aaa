; A length of 160 bytes is negative if its eight bits are read as signed.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer int[40] repeat 7
; arg_in: 1 buffer int[40] repeat 7
; arg_in: 2 uchar 160

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i8 %n) {
  call void @llvm.memcpy.p1.p1.i8(ptr addrspace(1) %out, ptr addrspace(1) %in, i8 %n, i1 false)
  ret void
}
