; bfloat takes no more instructions than its bits need, and is passed as the DAG passes it.
; RUN: %{wavesel} -mcpu=gfx950 < %s | FileCheck %s --check-prefixes=CHECK,GFX950
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s --check-prefixes=CHECK,GFX942
; RUN: %{wavesel} -mcpu=gfx950 -O0 < %s -o %t

; CHECK-LABEL: pair:
; GFX950: v_cvt_pk_bf16_f32 v0, v0, v1
; GFX950-NEXT: s_setpc
define <2 x bfloat> @pair(<2 x float> %x) {
  %r = fptrunc <2 x float> %x to <2 x bfloat>
  ret <2 x bfloat> %r
}

; The negation is a modifier, and a product's NaN needs no test.
; CHECK-LABEL: product:
; CHECK-NOT: v_xor
; CHECK: v_mul_f32_e64 v{{[0-9]+}}, -v
; GFX942-NOT: v_cmp
; CHECK: s_setpc
define bfloat @product(bfloat %a, bfloat %b) {
  %n = fneg bfloat %a
  %r = fmul bfloat %n, %b
  ret bfloat %r
}

; CHECK-LABEL: magnitude:
; CHECK: s_waitcnt
; CHECK-NEXT: v_and_b32_e32 v0, 0x7fff7fff, v0
; CHECK-NEXT: s_setpc
define <2 x bfloat> @magnitude(<2 x bfloat> %a) {
  %r = call <2 x bfloat> @llvm.fabs(<2 x bfloat> %a)
  ret <2 x bfloat> %r
}

; Two elements go to a register, also inside an aggregate.
; CHECK-LABEL: second:
; CHECK-DAG: v_mov_b32_e32 v0, v2
; CHECK-DAG: v_mov_b32_e32 v1, v3
; CHECK-DAG: v_mov_b32_e32 v2, 7
; CHECK: s_setpc
define {<4 x bfloat>, i32} @second(<3 x bfloat> %a, <4 x bfloat> %b) {
  %r = insertvalue {<4 x bfloat>, i32} {<4 x bfloat> poison, i32 7}, <4 x bfloat> %b, 0
  ret {<4 x bfloat>, i32} %r
}

; CHECK-LABEL: tail:
; CHECK-NOT: s_swappc
; CHECK: s_setpc
define bfloat @tail(bfloat %a) {
  %r = tail call bfloat @product(bfloat %a, bfloat 1.0)
  ret bfloat %r
}

; CHECK-LABEL: atomics:
; CHECK: global_atomic_pk_add_bf16
; CHECK: ds_pk_add_bf16
define void @atomics(ptr addrspace(1) %p, ptr addrspace(3) %q, <2 x bfloat> %x) {
  %a = atomicrmw fadd ptr addrspace(1) %p, <2 x bfloat> %x syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  %b = atomicrmw fadd ptr addrspace(3) %q, <2 x bfloat> %a monotonic
  ret void
}

; CHECK-LABEL: assembly:
; CHECK: ; use v0 0x3f80
define void @assembly(bfloat %a) {
  call void asm sideeffect "; use $0 $1", "v,A"(bfloat %a, bfloat 1.0)
  ret void
}
