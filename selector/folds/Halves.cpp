// 16-bit integer instructions. The legalizer extends such values and works on words, which suits
// the scalar unit; the vector unit can often do without the extensions.

#include "selector/core/Fold.h"

using namespace wavesel;
using namespace pattern;

namespace {

struct PackedForm {
  uint16_t Operation, Opcode;
  bool Signed;
};
constexpr PackedForm Extremes[] = {{G_SMIN, V_PK_MIN_I16, true},
                                   {G_SMAX, V_PK_MAX_I16, true},
                                   {G_UMIN, V_PK_MIN_U16, false},
                                   {G_UMAX, V_PK_MAX_U16, false}},
                     Shifts[] = {{G_LSHR, V_PK_LSHRREV_B16, false},
                                 {G_ASHR, V_PK_ASHRREV_I16, true}};

// clang-format off
constexpr Table Patterns = table([](Table &Rule) {
  // The packed instruction serves, and leaves garbage in the high half.
  Rule.Default.on(Unit::Vector).needs(HasVop3p);
  const Term Gains = hint<gainsFromHalf>(A) || hint<gainsFromHalf>(B);
  for (const auto [O, Packed, Signed] : Extremes)
    Rule("low-half-only", op(O, A, B), inst(Packed, low(B, 16), low(A, 16)))
        .when(WantedBits <= 16 && fits(A, 16, Signed) && fits(B, 16, Signed)).when(!isOnly(A, O) && !isOnly(B, O) && Gains);
  // A wider amount would be taken modulo 16.
  for (const auto [O, Packed, Signed] : Shifts)
    Rule("low-half-only", op(O, A, B), inst(Packed, low(B, 16), low(A, 16)))
        .when(WantedBits <= 16 && fits(A, 16, Signed) && !(largest(B) & 16)).when(Gains);
});
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::halfFolds() { return Folds<Patterns>; }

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
