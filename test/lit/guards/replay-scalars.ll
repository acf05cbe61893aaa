; With XNACK, empty assembly does not break a group of scalar loads.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 < %s | FileCheck %s
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 < %s | FileCheck %s

; CHECK: s_load_dword s0, s[0:1]
; CHECK: s_nop 0
; CHECK-NEXT: s_load_dword s1, s[2:3]
define amdgpu_ps i32 @fenced_scalars(ptr addrspace(4) inreg %p, ptr addrspace(4) inreg %q) {
  %a = load i32, ptr addrspace(4) %p
  call void asm sideeffect "", "~{memory}"()
  %b = load i32, ptr addrspace(4) %q
  %sum = add i32 %a, %b
  ret i32 %sum
}
