; Calls, and the stack that they need.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}kernel:
; CHECK: s_mov_b32 s32, 0
; CHECK: s_swappc_b64
; CHECK: .amdhsa_uses_dynamic_stack 1
define amdgpu_kernel void @kernel() {
  call void @external(i32 1)
  ret void
}

; The frame holds the return address across the call.
; CHECK-LABEL: {{^}}nested:
; CHECK: s_add{{.*}} s32,
; CHECK: v_writelane_b32 {{.*}}, s30
; CHECK: s_swappc_b64 s[30:31]
; CHECK: v_readlane_b32 s30
; CHECK: s_setpc_b64 s[30:31]
define void @nested() {
  call void @external(i32 1)
  ret void
}

; CHECK-LABEL: {{^}}stack_argument:
; CHECK: v_mov_b32_e32 [[NINE:v[0-9]+]], 9
; CHECK: scratch_store_{{dword|b32}} off, [[NINE]], s
; CHECK: s_swappc_b64
define void @stack_argument() {
  call void @many(<32 x i32> poison, i32 9)
  ret void
}

; CHECK-LABEL: {{^}}tail:
; CHECK-NOT: s_swappc
; CHECK: external@
; CHECK: s_setpc_b64
define void @tail(i32 %x) {
  tail call void @external(i32 %x)
  ret void
}

; CHECK-LABEL: {{^}}divergent_callee:
; CHECK: [[LOOP:.LBB[0-9_]+]]:
; CHECK: v_readfirstlane_b32
; CHECK: s_swappc_b64
; CHECK: s_cbranch_execnz [[LOOP]]
define void @divergent_callee(ptr %f) {
  call void %f()
  ret void
}

declare void @external(i32)
declare void @many(<32 x i32>, i32)
