; The range of a byte says nothing about the word that holds it.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer int[1] 1
; arg_in: 1 uchar 1
; arg_in: 2 uchar 100

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i8 %a, i8 noundef range(i8 64, -128) %b) {
  %x = zext i8 %b to i32
  %bit = lshr i32 %x, 6
  store i32 %bit, ptr addrspace(1) %out
  ret void
}
