; gpu: gfx600 gfx942 gfx1100 gfx1250
; expect: A load outside its `!range` makes only its own element poison, so the byte beside it is still 2.

; [test]
; kernel_name: neighbour
; global_size: 1
; arg_out: 0 buffer uchar[1] 2
; arg_in: 1 buffer uint[1] 0xff00
; arg_in: 2 uint 2
; arg_in: 3 uint 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @neighbour(ptr addrspace(1) %p, ptr addrspace(1) %in, i32 %c, i32 %i) {
  %x = load i32, ptr addrspace(1) %in, !range !0
  %first = trunc i32 %x to i8
  %second = trunc i32 %c to i8
  %one = insertelement <4 x i8> zeroinitializer, i8 %first, i32 0
  %two = insertelement <4 x i8> %one, i8 %second, i32 1
  %r = extractelement <4 x i8> %two, i32 %i
  store i8 %r, ptr addrspace(1) %p
  ret void
}

!0 = !{i32 0, i32 256}
