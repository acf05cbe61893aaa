; Another target's output is the same with and without the plugin.
; RUN: llc -global-isel -filetype=obj < %s > %t.plain
; RUN: llc -global-isel -filetype=obj -load-pass-plugin %{plugin} < %s > %t.loaded
; RUN: cmp %t.plain %t.loaded

target triple = "x86_64-unknown-linux-gnu"

define i32 @sum(i32 %a, i32 %b, i32 %c) {
  %t = add i32 %a, %b
  %r = add i32 %t, %c
  ret i32 %r
}
