; An operation that cannot be selected is an error, which leaves no output behind.
; RUN: rm -f %t.s
; RUN: not %{wavesel} -mcpu=gfx942 -global-isel-abort=1 %s -o %t.s 2>&1 | FileCheck %s
; RUN: not test -e %t.s
; CHECK: wavesel cannot select G_FSIN with type s64 on gfx942 (in function: sine)

define double @sine(double %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}
