; Shaders that leave something to their driver: a lane count, and the address of LDS.

target triple = "amdgcn-mesa-mesa3d"
@placed = external addrspace(3) global [64 x i32], align 4

define amdgpu_gs void @merged(ptr addrspace(1) inreg %out, i32 inreg %counts, i32 %x) {
  call void @llvm.amdgcn.init.exec.from.input(i32 %counts, i32 8)
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %x, ptr addrspace(1) %at
  ret void
}

define amdgpu_cs void @linked(ptr addrspace(1) inreg %out, i32 %x) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %slot = getelementptr i32, ptr addrspace(3) @placed, i32 %lane
  store volatile i32 %x, ptr addrspace(3) %slot
  %back = load volatile i32, ptr addrspace(3) %slot
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %back, ptr addrspace(1) %at
  ret void
}
