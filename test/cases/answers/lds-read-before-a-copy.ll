; gpu: gfx900 gfx942 gfx950 gfx1030
; A read of LDS is used after a copy to LDS has started, which is not counted with it.

; [test]
; kernel_name: k
; global_size: 1 1 1
; local_size: 1 1 1
; arg_out: 0 buffer uint[1] 15
; arg_in: 1 uint 5
; arg_in: 2 uint 0

target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [128 x i32] poison, align 4

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %value, i32 %index) {
  store i32 %value, ptr addrspace(3) @tile
  %at = getelementptr i32, ptr addrspace(3) @tile, i32 %index
  %read = load i32, ptr addrspace(3) %at
  %upper = getelementptr i32, ptr addrspace(3) @tile, i32 64
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %out, ptr addrspace(3) %upper, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.sched.barrier(i32 0)
  %thrice = mul i32 %read, 3
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  store i32 %thrice, ptr addrspace(1) %out
  ret void
}
