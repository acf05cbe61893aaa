; A file with CRLF line endings compiles to the same code.
; RUN: sed 's/$/\r/' %s > %t.ll
; RUN: not cmp -s %s %t.ll
; RUN: %{wavesel} -mcpu=gfx942 < %s > %t.lf
; RUN: %{wavesel} -mcpu=gfx942 < %t.ll > %t.crlf
; RUN: cmp %t.lf %t.crlf

define i32 @sum(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}
