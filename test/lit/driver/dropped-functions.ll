; A function for another GPU is dropped as with the DAG, unless a kernel is sure to call it. Only a
; device library's helper and an unused one go without a warning.
; RUN: %{wavesel} -mcpu=gfx900 < %s 2>%t | FileCheck %s --implicit-check-not=helper
; RUN: FileCheck %s --check-prefix=SAID --implicit-check-not=warning < %t
; RUN: %{wavesel} -mcpu=gfx906 < %s 2>%t | FileCheck %s --check-prefix=KEPT
; RUN: count 0 < %t
; KEPT: exported_helper:

@__oclc_ISA_version = external addrspace(4) constant i32

; SAID: warning: {{.*}} 'exported_helper' needs +dot7-insts, which is not supported on gfx900; it is dropped
define void @exported_helper() #0 {
  ret void
}

; SAID: warning: {{.*}} 'own_helper' needs +dot7-insts
define internal void @own_helper() #0 {
  ret void
}

define internal void @library_helper() #0 {
  ret void
}

define internal void @unused_helper() #0 {
  ret void
}

; CHECK-LABEL: own:
; CHECK: s_trap
define amdgpu_kernel void @own(i1 %new) {
  br i1 %new, label %call, label %end
call:
  call void @own_helper()
  br label %end
end:
  ret void
}

; CHECK-LABEL: library:
; CHECK: s_trap
define amdgpu_kernel void @library() {
  %version = load i32, ptr addrspace(4) @__oclc_ISA_version
  %new = icmp uge i32 %version, 9006
  br i1 %new, label %call, label %end
call:
  call void @library_helper()
  br label %end
end:
  ret void
}

attributes #0 = { noinline "target-features"="+dot7-insts" }
