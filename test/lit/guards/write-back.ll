; A release waits for its write-back, also if nothing else is in flight.
; RUN: %{wavesel} -mcpu=gfx90a < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; CHECK: buffer_wbl2
; CHECK-NEXT: s_waitcnt vmcnt(0)
; CHECK-NEXT: global_store_dword

define amdgpu_kernel void @k(ptr addrspace(1) %d, ptr addrspace(1) %flag) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr i32, ptr addrspace(1) %d, i32 %id
  store i32 1, ptr addrspace(1) %at
  %v = load volatile i32, ptr addrspace(1) %flag
  store atomic i32 %v, ptr addrspace(1) %flag release, align 4
  ret void
}
