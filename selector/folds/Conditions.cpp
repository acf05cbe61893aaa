// Comparisons that are turned round where that is free.

#include "selector/core/Fold.h"

using namespace wavesel;
using namespace pattern;

namespace {

bool hasModifiers(Selector &S, Register R) { return S.floatSource(R).Mods; }

// clang-format off
constexpr Table Patterns = table([](Table &Rule) {
  for (const Op Compare : {G_ICMP, G_FCMP}) {
    const Term Test = only(op(Compare, A, B, P));
    Rule("inverted-compare", ~Test, op(Compare, A, B, inverse(P))).at({B1});
    // Only the false value can be a literal or a scalar in the short encoding.
    Rule("swapped-select", select(Test, scalar(C), vector(D)), inst(V_CNDMASK_B32_e64, C, D, flipped(Test)))
        .on(Unit::Vector).when(!hint<hasModifiers>(D));
  }
});
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::conditionFolds() { return Folds<Patterns>; }
