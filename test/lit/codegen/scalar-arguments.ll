; Without flat scratch, s[0:3] hold the scratch descriptor, so scalar arguments come after it.
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 < %s | FileCheck %s
; RUN: %{wavesel} -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O0 < %s | FileCheck %s --check-prefix=KEPT
; KEPT-NOT: s_mov_b32 s{{[0-3]}},

; CHECK-LABEL: {{^}}callee:
; CHECK: v_mov_b32_e32 v0, [[ARGUMENT:s[0-9]+]]
define internal i32 @callee(i32 inreg %a) noinline #0 {
  ret i32 %a
}

; CHECK-LABEL: {{^}}caller:
; CHECK: s_mov_b32 [[ARGUMENT]], 7
; CHECK: s_swappc_b64
define i32 @caller() {
  %r = call i32 @callee(i32 7)
  ret i32 %r
}

attributes #0 = { "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-y" }

; An empty argument takes no register, and leaves the others their attributes.
; CHECK-LABEL: {{^}}after_empty:
; CHECK: v_add_u32_e32 v0, s16, v0
define i32 @after_empty({} %nothing, i32 %v, i32 inreg %s) {
  %r = add i32 %v, %s
  ret i32 %r
}

; The same in a whole-wave function.
; CHECK-LABEL: {{^}}whole:
; CHECK: v_subrev_u32_e32 v0, s4, v0
define amdgpu_gfx_whole_wave i32 @whole(i1 %on, {} %nothing, i32 %v, i32 inreg %s) {
  %r = sub i32 %v, %s
  ret i32 %r
}
