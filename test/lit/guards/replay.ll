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
