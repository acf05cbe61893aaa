; gpu: gfx900 gfx1100
; The smallest word, extended to 64 bits and divided by the constant -1, is 2147483648.

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer long[1] 2147483648
; arg_in: 1 int -2147483648

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %a) {
  %x = sext i32 %a to i64
  %quotient = sdiv i64 %x, -1
  store i64 %quotient, ptr addrspace(1) %out
  ret void
}
