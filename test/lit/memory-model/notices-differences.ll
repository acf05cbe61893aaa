; The comparison fails when an access loses its scope, its ordering or its hint.
; RUN: %{dag} -mcpu=gfx942 %s -o %t.dag.s
; RUN: sed -e 's/"agent"/"workgroup"/; s/ release,/ monotonic,/; s/, !nontemporal.*//' %s \
; RUN:   | %{wavesel} -mcpu=gfx942 -o %t.s
; RUN: not %{python} %S/compare.py %t.dag.s %t.s | FileCheck %s --implicit-check-not=untouched

; CHECK-LABEL: scope:
; CHECK-NEXT: expected: {{.*}} global_load_dword sc1;
; CHECK-NEXT: actual: {{.*}} global_load_dword sc0;
define i32 @scope(ptr addrspace(1) %p) {
  %r = load atomic i32, ptr addrspace(1) %p syncscope("agent") monotonic, align 4
  ret i32 %r
}

; CHECK-LABEL: ordering:
; CHECK-NEXT: expected: {{.*}} buffer_wbl2
define void @ordering(ptr addrspace(1) %p) {
  store atomic i32 0, ptr addrspace(1) %p release, align 4
  ret void
}

; CHECK-LABEL: hint:
; CHECK-NEXT: expected: {{.*}} global_store_dword nt;
define void @hint(ptr addrspace(1) %p) {
  store i32 0, ptr addrspace(1) %p, !nontemporal !{i32 1}
  ret void
}

define void @untouched(ptr addrspace(1) %p) {
  store volatile i32 0, ptr addrspace(1) %p
  ret void
}
