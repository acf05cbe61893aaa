// The median of three integers, from minima and maxima.

#include "selector/core/Fold.h"

using namespace wavesel;
using namespace pattern;

namespace {

bool isExtended(Selector &S, Register R) { return S.unextended(R, 16) != R; }

// clang-format off
constexpr Table Patterns = table([](Table &Rule) {
  Rule.Default.on(Unit::Vector);
  for (const bool Signed : {true, false}) {
    // Where only 16 bits are wanted, the sources need not be extended.
    auto Median = [&](const char *Name, const Term &From, const Term &Guard, const Term &X, const Term &Y, const Term &Z) {
      Rule(Name, From, op(G_ANYEXT, inst(Signed ? V_MED3_I16_e64 : V_MED3_U16_e64, low(X, 16), low(Y, 16), low(Z, 16))))
          .needs(HasGfx9Insts).when(Guard && WantedBits <= 16).when(fits(X, 16, Signed) && fits(Y, 16, Signed) && fits(Z, 16, Signed))
          .when(hint<isExtended>(X) || hint<isExtended>(Y) || hint<isExtended>(Z));
      Rule(Name, From, inst(Signed ? V_MED3_I32_e64 : V_MED3_U32_e64, X, Y, Z)).when(Guard);
    };
    const Op Min = Signed ? G_SMIN : G_UMIN, Max = Signed ? G_SMAX : G_UMAX;
    const Term AreInOrder = Signed ? asSigned(K) <= asSigned(L) : K <= L;
    Median("bounded", op(Min, only(op(Max, A, K)), L), AreInOrder, A, K, L);
    Median("bounded", op(Max, only(op(Min, A, L)), K), AreInOrder, A, K, L);
    Median("median", op(Max, op(Min, A, B), only(op(Min, op(Max, A, B), C))), 1, A, B, C);
    Median("median", op(Min, op(Max, A, B), only(op(Max, op(Min, A, B), C))), 1, A, B, C);
  }
});
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::medianFolds() { return Folds<Patterns>; }
