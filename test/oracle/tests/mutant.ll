; @scale adds where original.ll multiplies. In @racy another lane's value wins the race.
; @invert differs only where the reciprocal is not correctly rounded.

define amdgpu_kernel void @scale(ptr addrspace(1) %data, float %factor) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr float, ptr addrspace(1) %data, i32 %id
  %old = load float, ptr addrspace(1) %mine
  %new = fadd float %old, %factor
  store float %new, ptr addrspace(1) %mine
  ret void
}

define amdgpu_kernel void @racy(ptr addrspace(1) %data) {
  store i32 0, ptr addrspace(1) %data
  ret void
}

define amdgpu_kernel void @invert(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr float, ptr addrspace(1) %data, i32 %id
  %n = add i32 %id, 1
  %x = uitofp i32 %n to float
  %inverse = call float @llvm.amdgcn.rcp.f32(float %x)
  store float %inverse, ptr addrspace(1) %mine
  ret void
}
