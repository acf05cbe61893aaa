; In this 128-bit addition the low halves are uniform and one high half differs between lanes. The
; carry out of the low halves reaches every lane.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer ulong[8] 4 1 4 6 4 0 4 0x10000000001
; arg_in: 1 buffer ulong[4] 0 5 0xffffffffffffffff 0x10000000000
; arg_in: 2 ulong 0xfffffffffffffffd
; arg_in: 3 ulong 7

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_out: 0 buffer ulong[8] 17 0 17 5 17 0xffffffffffffffff 17 0x10000000000
; arg_in: 1 buffer ulong[4] 0 5 0xffffffffffffffff 0x10000000000
; arg_in: 2 ulong 10
; arg_in: 3 ulong 7

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %highs, i64 %low, i64 %addend) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %high.p = getelementptr i64, ptr addrspace(1) %highs, i32 %id
  %high = load i64, ptr addrspace(1) %high.p
  %half = insertelement <2 x i64> poison, i64 %low, i32 0
  %both = insertelement <2 x i64> %half, i64 %high, i32 1
  %x = bitcast <2 x i64> %both to i128
  %y = zext i64 %addend to i128
  %r = add i128 %x, %y
  %out.p = getelementptr i128, ptr addrspace(1) %out, i32 %id
  store i128 %r, ptr addrspace(1) %out.p
  ret void
}
