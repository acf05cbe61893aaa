; A long integer has no fence, so its conversion is refused, and not folded in the wrong mode.
; RUN: not %{wavesel} -mcpu=gfx900 < %s 2>&1 | FileCheck %s

; CHECK: unable to translate {{.*}}constrained.uitofp.f32.i128
define float @f() strictfp {
  %r = call float @llvm.experimental.constrained.uitofp.f32.i128(i128 16777217, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret float %r
}
