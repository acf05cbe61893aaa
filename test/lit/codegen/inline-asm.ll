; Inline assembly, with register and immediate constraints.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s

; CHECK-LABEL: {{^}}registers:
; CHECK: v_xor_b32 v0, s0, v0
define i32 @registers(i32 %v, i32 inreg %s) {
  %r = call i32 asm "v_xor_b32 $0, $1, $2", "=v,s,v"(i32 %s, i32 %v)
  ret i32 %r
}

; CHECK-LABEL: {{^}}scalar_from_vector_unit:
; CHECK: v_readfirstlane_b32 [[S:s[0-9]+]]
; CHECK: ; use [[S]]
define void @scalar_from_vector_unit(float inreg %a) {
  %t = fadd float %a, 1.0
  call void asm sideeffect "; use $0", "s"(float %t)
  ret void
}

; CHECK-LABEL: {{^}}vector_result_is_divergent:
; CHECK: v_mul_lo_u32
define i32 @vector_result_is_divergent() {
  %t = call i32 asm "; define $0", "=v"()
  %r = mul i32 %t, %t
  ret i32 %r
}

; CHECK-LABEL: {{^}}immediates:
; CHECK: ; I -16 64
; CHECK: ; J 0x7fff
; CHECK: ; A 0x3f000000 0x4400
; CHECK: ; B 0x7fffffff
define void @immediates() {
  call void asm sideeffect "; I $0 $1", "I,I"(i32 -16, i32 64)
  call void asm sideeffect "; J $0", "J"(i32 32767)
  call void asm sideeffect "; A $0 $1", "A,A"(float 0.5, half 4.0)
  call void asm sideeffect "; B $0", "B"(i64 2147483647)
  ret void
}
