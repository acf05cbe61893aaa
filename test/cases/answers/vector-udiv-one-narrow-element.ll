; gpu: gfx900 gfx1100
; Element 0 of both vectors fits 24 bits and element 1 does not. 16655655 / 64808 is 256, remainder 64807.

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[4] 256 257 64807 0
; arg_in: 1 buffer uint[4] 16655655 16655656 64808 64808

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load <2 x i32>, ptr addrspace(1) %in
  %b.p = getelementptr i32, ptr addrspace(1) %in, i32 2
  %b = load <2 x i32>, ptr addrspace(1) %b.p
  %x = and <2 x i32> %a, <i32 16777215, i32 -1>
  %y = and <2 x i32> %b, splat (i32 65535)
  %quotient = udiv <2 x i32> %x, %y
  %rest = urem <2 x i32> %x, %y
  store <2 x i32> %quotient, ptr addrspace(1) %out
  %rest.p = getelementptr i32, ptr addrspace(1) %out, i32 2
  store <2 x i32> %rest, ptr addrspace(1) %rest.p
  ret void
}
