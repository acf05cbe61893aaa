; LLVM's flag keeps global loads off the scalar unit, but not constant ones.
; RUN: %{wavesel} -mcpu=gfx900 < %s | FileCheck %s --implicit-check-not=global_load
; RUN: %{wavesel} -mcpu=gfx900 -amdgpu-scalarize-global-loads=0 < %s | FileCheck %s --check-prefixes=CHECK,OFF

; CHECK-DAG: s_load_dword s{{.*}}, 0x40
; OFF-DAG: global_load_dword {{.*}} offset:128
define amdgpu_kernel void @k(ptr addrspace(1) %global, ptr addrspace(4) %constant) {
  %a.at = getelementptr i8, ptr addrspace(4) %constant, i32 64
  %a = load i32, ptr addrspace(4) %a.at
  %b.at = getelementptr i8, ptr addrspace(1) %global, i32 128
  %b = load i32, ptr addrspace(1) %b.at
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %global
  ret void
}
