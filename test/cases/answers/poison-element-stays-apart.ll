; gpu: gfx600 gfx942 gfx1100 gfx1250
; expect: A `sub nuw` that wraps makes only its own element poison, so the byte beside it is still 2.

; [test]
; kernel_name: neighbour
; global_size: 1
; arg_out: 0 buffer uchar[1] 2
; arg_in: 1 buffer uint[4] 1 2 2 1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @neighbour(ptr addrspace(1) %p, ptr addrspace(1) %in) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %a = extractelement <4 x i32> %v, i32 0
  %b = extractelement <4 x i32> %v, i32 1
  %c = extractelement <4 x i32> %v, i32 2
  %i = extractelement <4 x i32> %v, i32 3
  %small = and i32 %a, 255
  %x = zext i32 %small to i64
  %y = zext i32 %b to i64
  %d = sub nuw i64 %x, %y
  %first = trunc i64 %d to i8
  %second = trunc i32 %c to i8
  %one = insertelement <4 x i8> zeroinitializer, i8 %first, i32 0
  %two = insertelement <4 x i8> %one, i8 %second, i32 1
  %r = extractelement <4 x i8> %two, i32 %i
  store i8 %r, ptr addrspace(1) %p
  ret void
}
