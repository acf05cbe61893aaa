; Fixed-point products and quotients round down and saturate at both ends; a carry-less product.
; gpu: gfx600 gfx1100

; [test]
; kernel_name: words
; global_size: 6
; arg_out: 0 buffer int[30] 60 60 9 9 960 -60 -1 -10 1717986908 576 21 -1 2 16 -1431655856 \
;   2147483647 -2 1073741823 1073741823 -32 134217728 -1 2147483647 8 -2147483648 -188 -1 -5334 0 \
;   1672
; arg_in: 1 buffer int[6] 24 -24 -7 2147483647 -2147483648 1000
; arg_in: 2 buffer int[6] 40 40 -48 32 -1 -3

; [test]
; kernel_name: longs
; global_size: 4
; arg_out: 0 buffer long[12] 6442450944 25769803776 25769803776 -32212254720 -3579139414 \
;   6148914687657377792 2305843009213693951 9223372036854775807 -1 -7 -1 2635249153387078802
; arg_in: 1 buffer long[4] 12884901888 -10737418240 9223372036854775807 -1
; arg_in: 2 buffer long[4] 2147483648 12884901888 1073741824 30064771072

; [test]
; kernel_name: bytes
; global_size: 3
; arg_out: 0 buffer char[12] 30 30 4 4 1 1 13 13 123 123 7 7
; arg_in: 1 buffer char[3] 12 5 30
; arg_in: 2 buffer char[3] 20 3 33

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @words(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i32, ptr addrspace(1) %xs, i32 %id
  %x = load i32, ptr addrspace(1) %x.p
  %y.p = getelementptr i32, ptr addrspace(1) %ys, i32 %id
  %y = load i32, ptr addrspace(1) %y.p
  %v0 = call i32 @llvm.smul.fix.sat.i32(i32 %x, i32 %y, i32 4)
  %v1 = call i32 @llvm.umul.fix.sat.i32(i32 %x, i32 %y, i32 4)
  %v2 = call i32 @llvm.sdiv.fix.sat.i32(i32 %x, i32 %y, i32 4)
  %v3 = call i32 @llvm.udiv.fix.sat.i32(i32 %x, i32 %y, i32 4)
  %v4 = call i32 @llvm.clmul.i32(i32 %x, i32 %y)
  %r0 = insertvalue [5 x i32] poison, i32 %v0, 0
  %r1 = insertvalue [5 x i32] %r0, i32 %v1, 1
  %r2 = insertvalue [5 x i32] %r1, i32 %v2, 2
  %r3 = insertvalue [5 x i32] %r2, i32 %v3, 3
  %r4 = insertvalue [5 x i32] %r3, i32 %v4, 4
  %out.p = getelementptr [5 x i32], ptr addrspace(1) %out, i32 %id
  store [5 x i32] %r4, ptr addrspace(1) %out.p
  ret void
}

define amdgpu_kernel void @longs(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i64, ptr addrspace(1) %xs, i32 %id
  %x = load i64, ptr addrspace(1) %x.p
  %y.p = getelementptr i64, ptr addrspace(1) %ys, i32 %id
  %y = load i64, ptr addrspace(1) %y.p
  %v0 = call i64 @llvm.smul.fix.sat.i64(i64 %x, i64 %y, i32 32)
  %v1 = call i64 @llvm.sdiv.fix.sat.i64(i64 %x, i64 %y, i32 32)
  %v2 = call i64 @llvm.udiv.fix.sat.i64(i64 %x, i64 %y, i32 32)
  %r0 = insertvalue [3 x i64] poison, i64 %v0, 0
  %r1 = insertvalue [3 x i64] %r0, i64 %v1, 1
  %r2 = insertvalue [3 x i64] %r1, i64 %v2, 2
  %out.p = getelementptr [3 x i64], ptr addrspace(1) %out, i32 %id
  store [3 x i64] %r2, ptr addrspace(1) %out.p
  ret void
}

define amdgpu_kernel void @bytes(ptr addrspace(1) %out, ptr addrspace(1) %xs, ptr addrspace(1) %ys) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr i8, ptr addrspace(1) %xs, i32 %id
  %x = load i8, ptr addrspace(1) %x.p
  %y.p = getelementptr i8, ptr addrspace(1) %ys, i32 %id
  %y = load i8, ptr addrspace(1) %y.p
  %v0 = call i8 @llvm.smul.fix.i8(i8 %x, i8 %y, i32 3)
  %v1 = call i8 @llvm.umul.fix.i8(i8 %x, i8 %y, i32 3)
  %v2 = call i8 @llvm.sdiv.fix.i8(i8 %x, i8 %y, i32 3)
  %v3 = call i8 @llvm.udiv.fix.i8(i8 %x, i8 %y, i32 3)
  %r0 = insertvalue [4 x i8] poison, i8 %v0, 0
  %r1 = insertvalue [4 x i8] %r0, i8 %v1, 1
  %r2 = insertvalue [4 x i8] %r1, i8 %v2, 2
  %r3 = insertvalue [4 x i8] %r2, i8 %v3, 3
  %out.p = getelementptr [4 x i8], ptr addrspace(1) %out, i32 %id
  store [4 x i8] %r3, ptr addrspace(1) %out.p
  ret void
}
