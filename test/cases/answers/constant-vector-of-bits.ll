; Four bits are read from the second byte of a constant word.
; gpu: gfx90a gfx1100

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer int[4] 0 1 1 0

target triple = "amdgcn-amd-amdhsa"

@bits = internal addrspace(4) externally_initialized constant [4 x i8] c"\01\06\00\00", align 4

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %second = getelementptr i8, ptr addrspace(4) @bits, i64 1
  %mask = load <4 x i1>, ptr addrspace(4) %second, align 1
  %words = zext <4 x i1> %mask to <4 x i32>
  store <4 x i32> %words, ptr addrspace(1) %out
  ret void
}
