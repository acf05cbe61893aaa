; In unreachable code an address may be computed from itself. The search for its variable must end.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s

@a = addrspace(3) global ptr addrspace(3) poison
@b = addrspace(3) global i32 poison

; CHECK-LABEL: local_vectors:
; CHECK: s_endpgm
define amdgpu_kernel void @local_vectors() {
  %array = alloca [4 x i32], addrspace(5)
  ret void
dead:
  %p = getelementptr i8, ptr addrspace(5) %p, i32 4
  store i32 poison, ptr addrspace(5) %p
  br label %dead
}

; CHECK-LABEL: allocas:
; CHECK: s_endpgm
define amdgpu_kernel void @allocas() {
  %array = alloca [3 x i32], align 8, addrspace(5)
  ret void
dead:
  %p = getelementptr i8, ptr addrspace(5) %p, i32 4
  store i32 1, ptr addrspace(5) %p
  br label %dead
}

; CHECK-LABEL: lds_scopes:
; CHECK: s_endpgm
define amdgpu_kernel void @lds_scopes() {
  store i32 1, ptr addrspace(3) @a
  store i32 1, ptr addrspace(3) @b
  ret void
dead:
  %p = getelementptr i8, ptr addrspace(3) %p, i32 4
  store ptr addrspace(3) %p, ptr addrspace(3) @a
  br label %dead
}
