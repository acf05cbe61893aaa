; An `or` with all ones is all ones, also if they come out of a lane operation.
; gpu: gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 1
; arg_out: 0 buffer int[6] repeat -1
; arg_in: 1 uint 4

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %n to i64
  %high.ones = or i64 %wide, -4294967296

  %read = call i64 @llvm.amdgcn.readfirstlane(i64 %high.ones)
  %read.high = lshr i64 %read, 32
  %a = trunc i64 %read.high to i32

  %bit = and i32 %n, 1
  %never = icmp ugt i32 %bit, 4
  %none = call i32 @llvm.amdgcn.ballot.i32(i1 %never)
  %b = xor i32 %none, -1

  %high = lshr i64 %high.ones, 32
  %ones = trunc i64 %high to i32
  %c = call i32 @llvm.amdgcn.wave.reduce.umax(i32 %ones, i32 0)

  %halves = call <2 x half> @llvm.amdgcn.readfirstlane(<2 x half> splat (half 0xH7FFF))
  %negated = fneg <2 x half> %halves
  %d = bitcast <2 x half> %negated to i32

  %false = icmp eq i32 %id, %n
  %all = call i1 @llvm.amdgcn.inverse.ballot(i64 -1)
  %e.bit = or i1 %false, %all
  %e = sext i1 %e.bit to i32

  %even = call i1 @llvm.amdgcn.inverse.ballot(i64 u0x5555555555555555)
  %odd = call i1 @llvm.amdgcn.inverse.ballot(i64 u0xaaaaaaaaaaaaaaaa)
  %either = or i1 %even, %odd
  %f.bit = or i1 %false, %either
  %f = sext i1 %f.bit to i32

  %a.or = or i32 %id, %a
  %b.or = or i32 %n, %b
  %c.or = or i32 %id, %c
  %d.or = or i32 %id, %d
  %v1 = insertelement <6 x i32> poison, i32 %a.or, i32 0
  %v2 = insertelement <6 x i32> %v1, i32 %b.or, i32 1
  %v3 = insertelement <6 x i32> %v2, i32 %c.or, i32 2
  %v4 = insertelement <6 x i32> %v3, i32 %d.or, i32 3
  %v5 = insertelement <6 x i32> %v4, i32 %e, i32 4
  %v6 = insertelement <6 x i32> %v5, i32 %f, i32 5
  store <6 x i32> %v6, ptr addrspace(1) %out
  ret void
}
