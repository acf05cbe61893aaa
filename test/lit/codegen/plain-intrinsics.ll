; Intrinsics that the IRTranslator leaves as calls.
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}fence:
; CHECK: v_mul_f32
; CHECK: v_add_f32
define float @fence(float %a, float %b, float %c) {
  %product = fmul fast float %a, %b
  %kept = call float @llvm.arithmetic.fence(float %product)
  %r = fadd fast float %kept, %c
  ret float %r
}

; CHECK-LABEL: {{^}}inline_memset:
; CHECK-DAG: global_store_b128
; CHECK-DAG: global_store_b8 {{.*}} offset:16
define void @inline_memset(ptr addrspace(1) %p, i8 %byte) {
  call void @llvm.memset.inline(ptr addrspace(1) align 4 %p, i8 %byte, i64 17, i1 false)
  ret void
}

; CHECK-LABEL: {{^}}signed_dot:
; CHECK: v_dot4_i32_iu8 v0, v0, v1, v2 neg_lo:[1,1,0]
define i32 @signed_dot(i32 %a, i32 %b, i32 %c) {
  %r = call i32 @llvm.amdgcn.sdot4(i32 %a, i32 %b, i32 %c, i1 false)
  ret i32 %r
}

; CHECK-LABEL: {{^}}fixed_power:
; CHECK-COUNT-3: v_mul_f64
; CHECK-NOT: v_mul_f64
define double @fixed_power(double %x) {
  %r = call double @llvm.powi(double %x, i32 5)
  ret double %r
}
