; LLVM expands reductions with a scalar comparison that came with gfx8, and a product that came
; with gfx9.
; gpu: gfx700 gfx803

; [test]
; kernel_name: k
; global_size: 5
; arg_out: 0 buffer ulong[20] 4 40265318410 41607495685 18446744032102055931 4 40265318410 \
;   41607495685 18446744032102055931 4 40265318410 41607495685 18446744032102055931 4 40265318410 \
;   41607495685 18446744032102055931 4 40265318410 41607495685 18446744032102055931
; arg_in: 1 ulong 0x1f0000001

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %same) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %wide = zext i32 %id to i64
  %own = mul i64 %wide, u0xf0000001
  %most = call i32 @llvm.amdgcn.wave.reduce.umax.i32(i32 %id, i32 0)
  %v0 = zext i32 %most to i64
  %v1 = call i64 @llvm.amdgcn.wave.reduce.add.i64(i64 %own, i32 0)
  %v2 = call i64 @llvm.amdgcn.wave.reduce.add.i64(i64 %same, i32 0)
  %v3 = call i64 @llvm.amdgcn.wave.reduce.sub.i64(i64 %same, i32 0)
  %r0 = insertelement <4 x i64> poison, i64 %v0, i32 0
  %r1 = insertelement <4 x i64> %r0, i64 %v1, i32 1
  %r2 = insertelement <4 x i64> %r1, i64 %v2, i32 2
  %r = insertelement <4 x i64> %r2, i64 %v3, i32 3
  %out.p = getelementptr <4 x i64>, ptr addrspace(1) %out, i32 %id
  store <4 x i64> %r, ptr addrspace(1) %out.p
  ret void
}
