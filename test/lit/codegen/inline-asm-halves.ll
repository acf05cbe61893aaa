; Before gfx8 no register class holds a pair of halves. In assembly it is still one word.
; RUN: %{wavesel} -mcpu=gfx700 < %s | FileCheck %s

; CHECK: ; define v8
; CHECK: store_dword v[{{[0-9:]+}}], v8
define void @pair(ptr %p) {
  %v = call <2 x half> asm "; define $0", "={v8}"()
  store <2 x half> %v, ptr %p
  ret void
}
