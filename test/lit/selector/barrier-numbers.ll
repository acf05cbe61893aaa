; A barrier's number is an inline constant, or goes through M0.
; RUN: %{wavesel} -mcpu=gfx1250 < %s | FileCheck %s

; CHECK-LABEL: small:
; CHECK: s_get_barrier_state s{{[0-9]+}}, -1
define i32 @small() {
  %state = call i32 @llvm.amdgcn.s.get.barrier.state(i32 -1)
  ret i32 %state
}

; CHECK-LABEL: large:
; CHECK: s_get_barrier_state s{{[0-9]+}}, m0
define i32 @large() {
  %state = call i32 @llvm.amdgcn.s.get.barrier.state(i32 65537)
  ret i32 %state
}
