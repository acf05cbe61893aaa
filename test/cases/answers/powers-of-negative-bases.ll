; gpu: gfx700 gfx900 gfx1100
; expect: A NaN exponent gives a NaN unless the base is 1, and an odd integer exponent keeps the sign at any size.

; [test]
; kernel_name: k
; global_size: 6 1 1
; local_size: 6 1 1
; arg_out: 0 buffer int[6] 1 0 0 1 0 1
; arg_out: 1 buffer uint[6] 0xbf800000 0x3f800000 0x3f800000 0xff800000 0x80000000 0xbf800000
; arg_in: 2 buffer float[6] -1 1 -1 -2 -2 -1
; arg_in: 3 buffer float[6] nan nan inf nan 3 0.5
; arg_in: 4 buffer int[6] 2147483647 2147483647 -2147483648 16777217 -2147483647 16777219

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %nans, ptr addrspace(1) %powers, ptr addrspace(1) %xs, ptr addrspace(1) %ys, ptr addrspace(1) %ns) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x.at = getelementptr float, ptr addrspace(1) %xs, i32 %id
  %y.at = getelementptr float, ptr addrspace(1) %ys, i32 %id
  %n.at = getelementptr i32, ptr addrspace(1) %ns, i32 %id
  %x = load float, ptr addrspace(1) %x.at
  %y = load float, ptr addrspace(1) %y.at
  %n = load i32, ptr addrspace(1) %n.at
  %pow = call float @llvm.pow.f32(float %x, float %y)
  %is.nan = fcmp uno float %pow, 0.0
  %flag = zext i1 %is.nan to i32
  %flag.at = getelementptr i32, ptr addrspace(1) %nans, i32 %id
  store i32 %flag, ptr addrspace(1) %flag.at
  %powi = call float @llvm.powi.f32.i32(float %x, i32 %n)
  %powi.at = getelementptr float, ptr addrspace(1) %powers, i32 %id
  store float %powi, ptr addrspace(1) %powi.at
  ret void
}
