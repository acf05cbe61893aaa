; A variable whose address in a buffer was folded away has no location.
; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=debugify,dce < %s | %{wavesel} -mcpu=gfx1100 | FileCheck %s

; CHECK: DEBUG_VALUE: k:2 <- {{.*}}undef
; CHECK: buffer_store_b32
define amdgpu_kernel void @k(ptr addrspace(8) %buffer) {
  %start = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %unused = getelementptr i8, ptr addrspace(7) %start, i32 12
  store i32 1, ptr addrspace(7) %start
  ret void
}
