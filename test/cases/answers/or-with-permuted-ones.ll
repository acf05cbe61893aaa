; An `or` with all ones is all ones, also if they are made from a shuffle that takes all its bytes from one constant.
; gpu: gfx803 gfx900 gfx942 gfx1030 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[1] -1
; arg_in: 1 uint 4

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %up = shl i32 %id, 16
  %low = or i32 %up, u0x12345678
  %high = call i32 @llvm.fshr.i32(i32 %id, i32 u0x12345678, i32 16)
  %low.half = trunc i32 %low to i16
  %high.half = trunc i32 %high to i16
  %first = insertelement <2 x i16> poison, i16 %low.half, i32 0
  %both = insertelement <2 x i16> %first, i16 %high.half, i32 1
  %word = bitcast <2 x i16> %both to i32
  %ones = xor i32 %word, u0xedcba987
  %r = or i32 %id, %ones
  store i32 %r, ptr addrspace(1) %out
  ret void
}
