; With -global-isel-abort=2 the DAG compiles the function that wavesel cannot, and no other.
; RUN: %{wavesel} -mcpu=gfx942 -global-isel-abort=2 -pass-remarks-missed='wavesel|irtranslator' \
; RUN:   -wavesel-trace < %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=LOG --implicit-check-not=warning < %t

; LOG: rule V_MUL_LO_U32
; CHECK-LABEL: before:
; CHECK: v_mul_lo_u32
define i32 @before(i32 %a, i32 %b) {
  %r = mul i32 %a, %b
  ret i32 %r
}

; LLVM's IRTranslator refuses this before wavesel sees it.
; LOG: remark: {{.*}} unable to translate instruction: call
; LOG: warning: Instruction selection used fallback path for refused
; CHECK-LABEL: refused:
; CHECK: s_swappc_b64
define void @refused() {
  call void @imported()
  ret void
}
declare dllimport void @imported()

; wavesel itself refuses this one, for a processor that is newer than it.
; LOG: remark: {{.*}} wavesel cannot select {{.*}} on gfx1250
; LOG: warning: Instruction selection used fallback path for future
; CHECK-LABEL: future:
; CHECK: v_add_nc_u32
define i32 @future(i32 %a, i32 %b) "target-cpu"="gfx1250" {
  %r = add i32 %a, %b
  ret i32 %r
}

; LOG: rule V_SUB_U32
; CHECK-LABEL: after:
; CHECK: v_sub_u32
define i32 @after(i32 %a, i32 %b) {
  %r = sub i32 %a, %b
  ret i32 %r
}
