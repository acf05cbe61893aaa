; gpu: gfx950
; expect: (1, 2) times (3, -4), plus 0.5; and (0.5, 8) times (2, 0.25), plus -1. The DAG cannot select this.

; [test]
; kernel_name: k
; global_size: 2 1 1
; local_size: 2 1 1
; arg_out: 0 buffer float[2] -4.5 2
; arg_in: 0 buffer float[2] 0.5 -1
; arg_in: 1 buffer uint[2] 0x40003f80 0x41003f00
; arg_in: 2 buffer uint[2] 0xc0804040 0x3e804000

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %sums, ptr addrspace(1) %left, ptr addrspace(1) %right) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %sum.at = getelementptr float, ptr addrspace(1) %sums, i32 %id
  %a.at = getelementptr i32, ptr addrspace(1) %left, i32 %id
  %b.at = getelementptr i32, ptr addrspace(1) %right, i32 %id
  %sum = load float, ptr addrspace(1) %sum.at
  %a = load <2 x bfloat>, ptr addrspace(1) %a.at
  %b = load <2 x bfloat>, ptr addrspace(1) %b.at
  %dot = call float @llvm.amdgcn.fdot2c.f32.bf16(<2 x bfloat> %a, <2 x bfloat> %b, float %sum, i1 false)
  store float %dot, ptr addrspace(1) %sum.at
  ret void
}
