// 16-bit integer instructions. The legalizer extends such values and works on words, which suits
// the scalar unit; the vector unit can often do without the extensions.

#include "selector/core/Rules.h"

using namespace wavesel;

bool wavesel::fitsHalf(Selector &S, Register R, bool Signed) {
  const Known K = S.Facts[R];
  return (Signed ? K.signedBits() : K.activeBits()) <= 16;
}

bool wavesel::gainsFromHalf(Selector &S, Register R) {
  return !S.isScalar(R) && S.MRI.hasOneNonDBGUse(R) && S.unextended(R, 16) != R;
}

Source wavesel::halfOf(Selector &S, Register R) {
  const Source Word = S.source(S.unextended(R, 16));
  return Word.isConstant() ? Source(int16_t(Word.Value)) : Word;
}

namespace {

/// The packed instruction serves, and leaves garbage in the high half.
bool lowHalfOnly(Selector &S, MachineInstr &MI) {
  const Op O = MI.getOpcode();
  const bool IsShift = O == G_LSHR || O == G_ASHR,
             Signed = O == G_ASHR || O == G_SMIN || O == G_SMAX;
  const Register X = regAt(MI, 1), Y = regAt(MI, 2);
  // A wider amount would be taken modulo 16.
  if (S.wanted(regAt(MI, 0)) > 16 || !fitsHalf(S, X, Signed) ||
      (IsShift ? S.Facts[Y].max() & 16 : !fitsHalf(S, Y, Signed)))
    return false;
  const bool Chains = !IsShift && (S.matchOnly(X, O) || S.matchOnly(Y, O));
  if (Chains || (!gainsFromHalf(S, X) && !gainsFromHalf(S, Y)))
    return false;
  S.emit(S.G.find(O, V2B16)->Vector.Opcode, regAt(MI, 0), {halfOf(S, Y), halfOf(S, X)});
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"low-half-only", G_SMIN, B32, Unit::Vector, lowHalfOnly, HasVop3p},
  {"low-half-only", G_SMAX, B32, Unit::Vector, lowHalfOnly, HasVop3p},
  {"low-half-only", G_UMIN, B32, Unit::Vector, lowHalfOnly, HasVop3p},
  {"low-half-only", G_UMAX, B32, Unit::Vector, lowHalfOnly, HasVop3p},
  {"low-half-only", G_LSHR, B32, Unit::Vector, lowHalfOnly, HasVop3p},
  {"low-half-only", G_ASHR, B32, Unit::Vector, lowHalfOnly, HasVop3p},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::halfFolds() { return Table; }
