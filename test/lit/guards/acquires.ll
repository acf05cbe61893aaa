; Which loads may still use the scalar cache after an acquire.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s

; Another kernel may have stored.
; CHECK-LABEL: {{^}}agent:
; CHECK: global_load_dword {{.*}} offset:340
define amdgpu_kernel void @agent(ptr addrspace(1) %data, ptr addrspace(1) %out, i1 %writes) {
  %at = getelementptr i8, ptr addrspace(1) %data, i32 340
  fence syncscope("agent") acquire
  %word = load i32, ptr addrspace(1) %at
  store i32 %word, ptr addrspace(1) %out
  ret void
}

; This fence orders only LDS.
; CHECK-LABEL: {{^}}local_only:
; CHECK: s_load_dword {{.*}}, 0x154
define amdgpu_kernel void @local_only(ptr addrspace(1) %data, ptr addrspace(1) %out, i1 %writes) {
  %at = getelementptr i8, ptr addrspace(1) %data, i32 340
  fence syncscope("agent") acquire, !mmra !0
  %word = load i32, ptr addrspace(1) %at
  store i32 %word, ptr addrspace(1) %out
  ret void
}

; No store of this kernel comes before a release.
; CHECK-LABEL: {{^}}barrier:
; CHECK: s_load_dword {{.*}}, 0x154
define amdgpu_kernel void @barrier(ptr addrspace(1) %data, ptr addrspace(1) %out, i1 %writes) {
  %at = getelementptr i8, ptr addrspace(1) %data, i32 340
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %word = load i32, ptr addrspace(1) %at
  store i32 %word, ptr addrspace(1) %out
  ret void
}

; Another wave has stored, on a path that does not lead to the load.
; CHECK-LABEL: {{^}}other_arm:
; CHECK: global_load_dword {{.*}} offset:340
define amdgpu_kernel void @other_arm(ptr addrspace(1) %data, ptr addrspace(1) %out, i1 %writes) {
  %at = getelementptr i8, ptr addrspace(1) %data, i32 340
  br i1 %writes, label %write, label %read
write:
  store i32 7, ptr addrspace(1) %at
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  ret void
read:
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %word = load i32, ptr addrspace(1) %at
  store i32 %word, ptr addrspace(1) %out
  ret void
}

declare void @take_lock(ptr addrspace(1)) memory(argmem: readwrite)

; CHECK-LABEL: {{^}}in_a_callee:
; CHECK: global_load_dword {{.*}} offset:340
define amdgpu_kernel void @in_a_callee(ptr addrspace(1) noalias %lock, ptr addrspace(1) %data) {
  call void @take_lock(ptr addrspace(1) %lock)
  %at = getelementptr i8, ptr addrspace(1) %data, i32 340
  %word = load i32, ptr addrspace(1) %at
  store i32 %word, ptr addrspace(1) %lock
  ret void
}

!0 = !{!"amdgpu-synchronize-as", !"local"}
