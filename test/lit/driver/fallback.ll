; With -global-isel-abort=2 the DAG compiles the function that wavesel cannot, and no other.
; RUN: %{wavesel} -mcpu=gfx942 -global-isel-abort=2 -pass-remarks-missed=wavesel -wavesel-trace \
; RUN:   < %s 2> %t | FileCheck %s
; RUN: FileCheck %s --check-prefix=LOG --implicit-check-not=warning < %t

; LOG: rule V_MUL_LO_U32
; CHECK-LABEL: before:
; CHECK: v_mul_lo_u32
define i32 @before(i32 %a, i32 %b) {
  %r = mul i32 %a, %b
  ret i32 %r
}

; The DAG must have what wavesel lacks, which rules out an operation that the GPU cannot do.
; LOG: remark: {{.*}} wavesel cannot select llvm.amdgcn.mfma
; LOG: warning: Instruction selection used fallback path for refused
; CHECK-LABEL: refused:
; CHECK: v_mfma_f64_4x4x4
define double @refused(double %a) {
  %r = call double @llvm.amdgcn.mfma.f64.4x4x4f64(double %a, double %a, double %a,
                                                     i32 0, i32 0, i32 0)
  ret double %r
}

; LOG: rule V_SUB_U32
; CHECK-LABEL: after:
; CHECK: v_sub_u32
define i32 @after(i32 %a, i32 %b) {
  %r = sub i32 %a, %b
  ret i32 %r
}
