; What the simulator cannot see of accesses through fat pointers.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx942 -O0 < %s | FileCheck %s

; An atomic load or store gets past the caches, unless only its own wave can see it.
; CHECK-LABEL: {{^}}coherent:
; CHECK: buffer_load_dword {{.*}} sc0 sc1
; CHECK: buffer_store_dword {{.*}} sc0 sc1
define void @coherent(ptr addrspace(7) inreg %p) {
  %x = load atomic i32, ptr addrspace(7) %p syncscope("agent") monotonic, align 4
  store atomic i32 %x, ptr addrspace(7) %p monotonic, align 4
  ret void
}

; CHECK-LABEL: {{^}}within_a_wave:
; CHECK: buffer_load_dword {{.*}} offen{{$}}
define i32 @within_a_wave(ptr addrspace(7) inreg %p) {
  %x = load atomic i32, ptr addrspace(7) %p syncscope("wavefront") monotonic, align 4
  ret i32 %x
}
