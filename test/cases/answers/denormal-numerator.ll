; A constant denormal double is divided, and divides.
; gpu: gfx900 gfx1100 gfx1250

; [test]
; kernel_name: k
; global_size: 1
; arg_in: 1 double 0.5
; arg_in: 2 ulong 96
; arg_out: 0 buffer ulong[2] 192 4607182418800017408

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, double %half, double %same) {
  %twice = fdiv double 0x0000000000000060, %half
  store double %twice, ptr addrspace(1) %out
  %one = fdiv double %same, 0x0000000000000060
  %next = getelementptr double, ptr addrspace(1) %out, i32 1
  store double %one, ptr addrspace(1) %next
  ret void
}
