; gpu: gfx1100 gfx1200 gfx1250
; expect: A double whose high word is 1 is not the inline constant 1.

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer ulong[1] 0x200000000
; arg_in: 1 buffer ulong[1] 0x4000000000000000

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load volatile double, ptr addrspace(1) %in
  %r = fmul double %x, 0x0000000100000000
  store double %r, ptr addrspace(1) %out
  ret void
}
