; One SGPR cannot hold the lane mask of a wave64. It has one bit for all lanes.
; RUN: %{wavesel} -mcpu=gfx900 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx1200 -mattr=+wavefrontsize64 < %s | FileCheck %s
; RUN: sed 's/;DIVERGENT//' %s | not %{wavesel} -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=S8
; RUN: sed 's/;MASK//' %s | not %{wavesel} -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=S8
; RUN: sed 's/;HALF//' %s | not %{wavesel} -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=HALF

; S8: does not fit the constraint '{s8}'
; HALF: does not fit the constraint '{vcc_lo}'

; CHECK-LABEL: result:
; CHECK: ; define s8
; CHECK: s_{{and_b32 s[0-9]+, s8, 1|bitcmp1_b32 s8, 0}}
define i32 @result(i1 %lanes) {
  %bit = call i1 asm sideeffect "; define $0", "={s8}"()
  ;DIVERGENT call void asm sideeffect "; use $0 $1", "s,{s8}"(i32 1, i1 %lanes)
  ;MASK %mask = call i1 asm sideeffect "; define $0", "=s"()
  ;MASK %tied = call i1 asm sideeffect "; change $0", "={s8},0"(i1 %mask)
  ;HALF call void asm sideeffect "; use $0", "{vcc_lo}"(i1 %bit)
  %r = zext i1 %bit to i32
  ret i32 %r
}

; CHECK-LABEL: constant:
; CHECK: s_mov_b32 s8, 1{{$}}
; CHECK: ; use s8
define void @constant() {
  call void asm sideeffect "; use $0", "{s8}"(i1 true)
  ret void
}

; CHECK-LABEL: tied:
; CHECK: s_cselect_b32 s8, 1, 0
; CHECK: ; change s8
; CHECK: s_{{and_b32 s[0-9]+, s8, 1|bitcmp1_b32 s8, 0}}
define i32 @tied(i32 inreg %x) {
  %in = icmp ult i32 %x, 7
  %bit = call i1 asm sideeffect "; change $0", "={s8},0"(i1 %in)
  %r = zext i1 %bit to i32
  ret i32 %r
}
