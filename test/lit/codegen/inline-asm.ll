; Inline assembly, with register and immediate constraints.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1100 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx700 -stop-after=finalize-isel < %s | grep -A1 "define .0.*def .vgpr1$" | grep SCHED_BARRIER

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

; CHECK-LABEL: {{^}}named_holds_low_word:
; CHECK: v_mov_b32_e32 v5, v0
; CHECK-NOT: v6
; CHECK: ; use v5
define void @named_holds_low_word(i64 %a) {
  call void asm sideeffect "; use $0", "{v5}"(i64 %a)
  ret void
}

; CHECK-LABEL: {{^}}named_output_in_tuple:
; CHECK: ; define v1
; CHECK: global_store_{{dwordx2|b64}}
define amdgpu_kernel void @named_output_in_tuple(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr [512 x i8], ptr addrspace(1) %out, i32 %id
  %low = call i32 asm sideeffect "; define $0", "={v1}"()
  %r = zext i32 %low to i64
  store i64 %r, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: {{^}}either_immediate:
; CHECK: ; use 0x64
define void @either_immediate() {
  call void asm sideeffect "; use $0", "IJ"(i32 100)
  ret void
}

; CHECK-LABEL: {{^}}wider_tied_input:
; CHECK: ; both v0
define i32 @wider_tied_input(i64 %a) {
  %r = call i32 asm "; both $0", "=v,0"(i64 %a)
  ret i32 %r
}
