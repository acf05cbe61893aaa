; An infinity less its floor is a NaN, so the minimum is the constant.
; gpu: gfx90a gfx942 gfx1100 gfx1200

; [test]
; kernel_name: k
; global_size: 4 1 1
; local_size: 4 1 1
; arg_in: 0 buffer int[4] 2139095040 -8388608 0 1069547520
; arg_out: 0 buffer int[4] 1065353215 1065353215 0 1056964608

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %x = load i32, ptr addrspace(1) %own
  %f = bitcast i32 %x to float
  %fl = call float @llvm.floor.f32(float %f)
  %d = fsub float %f, %fl
  %m = call float @llvm.minnum.f32(float %d, float 0x3FEFFFFFE0000000)
  %n = fcmp uno float %f, 0.0
  %s = select i1 %n, float %f, float %m
  %r = bitcast float %s to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
