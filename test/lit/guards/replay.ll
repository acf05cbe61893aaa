; With XNACK, no load of a group of adjacent ones may overwrite an address of that group.
; RUN: %{wavesel} -mcpu=gfx1010 < %s | FileCheck %s --check-prefix=APART
; RUN: %{wavesel} -mcpu=gfx1012 -mattr=+xnack < %s | FileCheck %s --check-prefix=APART
; APART: global_load_dword v6, v[0:1]
; APART-NEXT: global_load_dword v7, v[2:3]
; APART-NEXT: global_load_dword v8, v[4:5]

; Where the registers are used again, the group is broken.
; RUN: %{wavesel} -mcpu=gfx1010 -O1 < %s | FileCheck %s --check-prefix=BROKEN
; RUN: %{wavesel} -mcpu=gfx1010 -amdgpu-max-memory-clause=1 < %s | FileCheck %s --check-prefix=BROKEN
; RUN: %{wavesel} -mcpu=gfx1010 -wavesel-pipeline=lean < %s | FileCheck %s --check-prefix=BROKEN
; RUN: %{wavesel} -mcpu=gfx900 -wavesel-pipeline=lean < %s | FileCheck %s --check-prefix=BROKEN
; BROKEN: global_load_dword v0, v[0:1]
; BROKEN-NEXT: s_nop 0
; BROKEN-NEXT: global_load_dword v1, v[2:3]
; BROKEN-NEXT: s_nop 0
; BROKEN-NEXT: global_load_dword v2, v[4:5]

; RUN: %{wavesel} -mcpu=gfx1010 -mattr=-xnack -wavesel-pipeline=lean < %s | FileCheck %s --check-prefix=FREE
; RUN: %{wavesel} -mcpu=gfx1030 -wavesel-pipeline=lean < %s | FileCheck %s --check-prefix=FREE
; FREE: global_load_dword v0, v[0:1]
; FREE-NEXT: global_load_dword v1, v[2:3]

define i32 @three(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) %r) {
  %a = load i32, ptr addrspace(1) %p
  %b = load i32, ptr addrspace(1) %q
  %c = load i32, ptr addrspace(1) %r
  %sum = add i32 %a, %b
  %product = mul i32 %sum, %c
  ret i32 %product
}

; Empty assembly does not break a group.
; BROKEN-LABEL: {{^}}fenced:
; BROKEN: global_load_dword v0, v[0:1]
; BROKEN: s_nop 0
; BROKEN-NEXT: global_load_dword v1, v[2:3]
define i32 @fenced(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = load i32, ptr addrspace(1) %p
  call void asm sideeffect "", "~{memory}"()
  %b = load i32, ptr addrspace(1) %q
  %sum = add i32 %a, %b
  ret i32 %sum
}

; A load would overwrite an address that was read fifteen loads before.
; RUN: %{wavesel} -mcpu=gfx900 < %s | FileCheck %s --check-prefix=LONG
; LONG-LABEL: {{^}}twenty:
; LONG: global_load_dword v5, v[0:1]
; LONG: s_nop 0
; LONG-NEXT: global_load_dword v1,
define float @twenty(ptr addrspace(1) %p, ptr addrspace(1) %r, ptr addrspace(3) %o) {
  %v0 = load float, ptr addrspace(1) %p
  %q1 = getelementptr float, ptr addrspace(1) %r, i32 16
  %v1 = load float, ptr addrspace(1) %q1
  %q2 = getelementptr float, ptr addrspace(1) %r, i32 32
  %v2 = load float, ptr addrspace(1) %q2
  %q3 = getelementptr float, ptr addrspace(1) %r, i32 48
  %v3 = load float, ptr addrspace(1) %q3
  %q4 = getelementptr float, ptr addrspace(1) %r, i32 64
  %v4 = load float, ptr addrspace(1) %q4
  %q5 = getelementptr float, ptr addrspace(1) %r, i32 80
  %v5 = load float, ptr addrspace(1) %q5
  %q6 = getelementptr float, ptr addrspace(1) %r, i32 96
  %v6 = load float, ptr addrspace(1) %q6
  %q7 = getelementptr float, ptr addrspace(1) %r, i32 112
  %v7 = load float, ptr addrspace(1) %q7
  %q8 = getelementptr float, ptr addrspace(1) %r, i32 128
  %v8 = load float, ptr addrspace(1) %q8
  %q9 = getelementptr float, ptr addrspace(1) %r, i32 144
  %v9 = load float, ptr addrspace(1) %q9
  %q10 = getelementptr float, ptr addrspace(1) %r, i32 160
  %v10 = load float, ptr addrspace(1) %q10
  %q11 = getelementptr float, ptr addrspace(1) %r, i32 176
  %v11 = load float, ptr addrspace(1) %q11
  %q12 = getelementptr float, ptr addrspace(1) %r, i32 192
  %v12 = load float, ptr addrspace(1) %q12
  %q13 = getelementptr float, ptr addrspace(1) %r, i32 208
  %v13 = load float, ptr addrspace(1) %q13
  %q14 = getelementptr float, ptr addrspace(1) %r, i32 224
  %v14 = load float, ptr addrspace(1) %q14
  %q15 = getelementptr float, ptr addrspace(1) %r, i32 240
  %v15 = load float, ptr addrspace(1) %q15
  %q16 = getelementptr float, ptr addrspace(1) %r, i32 256
  %v16 = load float, ptr addrspace(1) %q16
  %q17 = getelementptr float, ptr addrspace(1) %r, i32 272
  %v17 = load float, ptr addrspace(1) %q17
  %q18 = getelementptr float, ptr addrspace(1) %r, i32 288
  %v18 = load float, ptr addrspace(1) %q18
  %q19 = getelementptr float, ptr addrspace(1) %r, i32 304
  %v19 = load float, ptr addrspace(1) %q19
  store volatile float %v0, ptr addrspace(3) %o
  store volatile float %v1, ptr addrspace(3) %o
  store volatile float %v2, ptr addrspace(3) %o
  store volatile float %v3, ptr addrspace(3) %o
  store volatile float %v4, ptr addrspace(3) %o
  store volatile float %v5, ptr addrspace(3) %o
  store volatile float %v6, ptr addrspace(3) %o
  store volatile float %v7, ptr addrspace(3) %o
  store volatile float %v8, ptr addrspace(3) %o
  store volatile float %v9, ptr addrspace(3) %o
  store volatile float %v10, ptr addrspace(3) %o
  store volatile float %v11, ptr addrspace(3) %o
  store volatile float %v12, ptr addrspace(3) %o
  store volatile float %v13, ptr addrspace(3) %o
  store volatile float %v14, ptr addrspace(3) %o
  store volatile float %v15, ptr addrspace(3) %o
  store volatile float %v16, ptr addrspace(3) %o
  store volatile float %v17, ptr addrspace(3) %o
  store volatile float %v18, ptr addrspace(3) %o
  ret float %v19
}
