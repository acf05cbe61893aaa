; gpu: gfx600 gfx942 gfx1100 gfx1250
; expect: An insertion at a poison index, whose result is not chosen, leaves other values alone.

; [test]
; kernel_name: inside
; global_size: 1
; arg_out: 0 buffer uint[8] 10 11 12 13 14 15 16 17
; arg_in: 1 buffer uint[8] 1 2 3 4 5 6 7 8
; arg_in: 2 buffer uint[8] 10 11 12 13 14 15 16 17
; arg_in: 3 uint 1
; arg_in: 4 uint 0xfffffff8

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @inside(ptr addrspace(1) %p, ptr addrspace(1) %in, ptr addrspace(1) %in2, i32 %a, i32 %b) {
  %v = load volatile <8 x i32>, ptr addrspace(1) %in, align 4
  %other = load volatile <8 x i32>, ptr addrspace(1) %in2, align 4
  %small = and i32 %a, 7
  %x = zext i32 %small to i64
  %y = zext i32 %b to i64
  %i = sub nuw i64 %x, %y
  %new = insertelement <8 x i32> %v, i32 99, i64 %i
  %fits = icmp uge i32 %small, %b
  %r = select i1 %fits, <8 x i32> %new, <8 x i32> %other
  store <8 x i32> %r, ptr addrspace(1) %p, align 4
  ret void
}
