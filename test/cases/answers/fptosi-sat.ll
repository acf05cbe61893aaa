; A saturating float-to-int conversion compiles, rounds toward zero, clamps at both ends and turns
; NaN into 0. The inputs are given as bit patterns.
; gpu: gfx900 gfx942 gfx1100

; [test]
; kernel_name: k
; global_size: 8 1 1
; local_size: 8 1 1
; arg_out: 0 buffer int[8] 1 -2 2147483647 -2147483648 2147483647 -2147483648 0 2147483520
; arg_in: 1 buffer uint[8] 0x3fe00000 0xc0200000 0x4f32d05e 0xcf32d05e 0x7f800000 0xff800000 0x7fc00000 0x4effffff

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.p = getelementptr float, ptr addrspace(1) %in, i32 %id
  %x = load float, ptr addrspace(1) %x.p
  %r = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  %out.p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %out.p
  ret void
}
