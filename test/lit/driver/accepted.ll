; What resembles a refused input, and works.
; RUN: %{wavesel} -mcpu=gfx900 -O0 < %s 2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=SAID < %t
; RUN: %{wavesel} -mcpu=gfx900 < %s 2>/dev/null | FileCheck %s

; LLVM's object writer alone crashes on a module for PAL without a shader.
; RUN: %{wavesel} -mtriple=amdgcn--amdpal -mcpu=gfx900 -filetype=obj < %s 2>/dev/null | llvm-nm - \
; RUN:   | FileCheck %s --check-prefix=PAL
; PAL: T inlined

@unused = addrspace(5) global i32 0
$unused = comdat largest

define internal void @wait(i32 %count) alwaysinline {
  %more = add i32 %count, 1
  call void asm sideeffect "s_nop $0", "i"(i32 %more)
  ret void
}

; CHECK-LABEL: inlined:
; CHECK: s_nop 6
define void @inlined() {
  call void @wait(i32 5)
  ret void
}

; CHECK-LABEL: alternatives:
; CHECK: ; v{{[0-9]+}} $
define void @alternatives(i32 %x, ptr addrspace(1) %p) {
  call void asm sideeffect "; ${0} $$", "iv,*m"(i32 %x, ptr addrspace(1) elementtype(i32) %p)
  ret void
}

; SAID: warning: the inline assembly constraint '~{s[1:2]}' for misaligned registers is ignored
define void @clobber() {
  call void asm sideeffect "", "~{s[1:2]},~{dirflag}"()
  ret void
}

define void @known_scope(ptr addrspace(5) %p) {
  store atomic i32 1, ptr addrspace(5) %p syncscope("agent-one-as") monotonic, align 4
  ret void
}
