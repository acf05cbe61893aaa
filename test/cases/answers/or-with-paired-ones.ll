; An `or` with all ones is all ones, also if they are made from two halves of one constant that only the selector finds.
; gpu: gfx900 gfx942 gfx1030 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[1] -1
; arg_in: 1 uint 4

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a = xor i32 %id, %n
  %a.high = lshr i32 %a, 16
  %up = shl i32 %id, 16
  %low = or i32 %up, u0x12341234
  %high = call i32 @llvm.fshr.i32(i32 %id, i32 u0x12341234, i32 16)
  %low.ones = xor i32 %low, u0xedcb
  %high.ones = xor i32 %high, u0xedcb
  %x = or i32 %a, %low.ones
  %y = or i32 %a.high, %high.ones
  %x.half = trunc i32 %x to i16
  %y.half = trunc i32 %y to i16
  %first = insertelement <2 x i16> poison, i16 %x.half, i32 0
  %both = insertelement <2 x i16> %first, i16 %y.half, i32 1
  store <2 x i16> %both, ptr addrspace(1) %out
  ret void
}
