; A copy of memory onto itself takes no access, unless it is volatile.
; RUN: %{wavesel} -mcpu=gfx900 < %s | FileCheck %s

; CHECK-LABEL: {{^}}plain:
; CHECK-NOT: flat_
; CHECK: s_setpc_b64
define void @plain(ptr %p) {
  call void @llvm.memcpy(ptr %p, ptr %p, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: {{^}}watched:
; CHECK: flat_load
; CHECK: flat_store
define void @watched(ptr %p) {
  call void @llvm.memcpy(ptr %p, ptr %p, i64 8, i1 true)
  ret void
}
