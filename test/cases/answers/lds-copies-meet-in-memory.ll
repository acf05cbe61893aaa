; gpu: gfx900 gfx942 gfx1100 gfx1200
; One variable in LDS is copied to global memory, and from there to another.

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[1] 7
; arg_in: 1 buffer uint[4] 3 3 3 3
; arg_in: 2 uint 0

target triple = "amdgcn-amd-amdhsa"

@from = internal addrspace(3) global [4 x i32] poison, align 16
@to = internal addrspace(3) global [4 x i32] poison, align 16

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %between, i32 %index) {
  store <4 x i32> splat (i32 7), ptr addrspace(3) @from
  fence syncscope("workgroup") seq_cst
  %again = getelementptr <4 x i32>, ptr addrspace(1) %between, i32 %index
  call void @llvm.memcpy.p1.p3.i32(ptr addrspace(1) align 16 %between, ptr addrspace(3) align 16 @from, i32 16, i1 false)
  call void @llvm.memcpy.p3.p1.i32(ptr addrspace(3) align 16 @to, ptr addrspace(1) align 16 %again, i32 16, i1 false)
  %value = load i32, ptr addrspace(3) @to
  store i32 %value, ptr addrspace(1) %out
  ret void
}
