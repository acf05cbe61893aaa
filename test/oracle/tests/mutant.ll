; @scale adds where original.ll multiplies. In @racy another lane's value wins the race.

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
