; In floats, this quotient rounds up to 257.
; gpu: gfx700 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer uint[4] 256 64807 256 64807
; arg_in: 1 uint 16655655
; arg_in: 2 uint 64808

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %x = and i32 %a, 16777215
  %y = and i32 %b, 65535
  %quotient = udiv i32 %x, %y
  %rest = urem i32 %x, %y
  %x.narrow = trunc i32 %a to i24
  %y.narrow = trunc i32 %b to i24
  %narrow = udiv i24 %x.narrow, %y.narrow
  %x.wide = zext i32 %x to i64
  %y.wide = zext i32 %y to i64
  %wide = urem i64 %x.wide, %y.wide
  %c = zext i24 %narrow to i32
  %d = trunc i64 %wide to i32
  %r0 = insertelement <4 x i32> poison, i32 %quotient, i32 0
  %r1 = insertelement <4 x i32> %r0, i32 %rest, i32 1
  %r2 = insertelement <4 x i32> %r1, i32 %c, i32 2
  %r = insertelement <4 x i32> %r2, i32 %d, i32 3
  store <4 x i32> %r, ptr addrspace(1) %out
  ret void
}
