; Only the later of the two addresses is aligned to the size of the joined load.
; RUN: %{wavesel} -mcpu=gfx942 < %s | FileCheck %s
; RUN: %{wavesel} -mcpu=gfx942 -wavesel-pipeline=lean < %s | FileCheck %s
; CHECK: s_load_dwordx4 s[4:7], s[0:1], 0x8

define void @k(ptr addrspace(4) inreg %p, ptr addrspace(1) %o) {
  %q = getelementptr i8, ptr addrspace(4) %p, i64 16
  %r = getelementptr i8, ptr addrspace(4) %p, i64 8
  %a = load i64, ptr addrspace(4) %q, align 16
  %b = load <2 x i32>, ptr addrspace(4) %r, align 8
  %c = bitcast <2 x i32> %b to i64
  %s = sub i64 %a, %c
  store i64 %s, ptr addrspace(1) %o
  ret void
}
