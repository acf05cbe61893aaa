// Operations on constants alone. Other rules count on these to end, and LLVM would fold some of
// them wrongly if they came to light later.

#include "legalizer/simplify/Rewrite.h"

using namespace wavesel;
using namespace pattern;

namespace {

// clang-format off
constexpr Table Patterns = table([](Table &Rule) {
  Rule.Default.required().at({B32, B64});
  auto Fold = [&](const Term &From, const Term &To) -> Pattern & { return Rule("fold-constants", From, To); };
  const Term X = asSigned(K), Y = asSigned(L), By = L & (Size - 1), SignBit = 1 << (Size - 1);

  for (const Op O : {G_ADD, G_SUB, G_MUL, G_UMIN, G_UMAX})
    Fold(op(O, K, L), op(O, K, L));
  for (const Op O : {G_AND, G_OR, G_XOR})
    Fold(op(O, K, L), op(O, K, L)).at({B1, B32, B64});
  for (const Op O : {G_SMIN, G_SMAX})
    Fold(op(O, K, L), op(O, X, Y));
  Fold(op(G_UMULH, K, L), (K * L) >> 32).at({B32});
  Fold(op(G_SMULH, K, L), (X * Y) >> 32).at({B32});
  Fold(K << L,            K << By);
  Fold(K >> L,            K >> By);
  Fold(ashr(K, L),        ashr(X, By));
  Fold(signExtend(K, N),  signExtend(K, N));
  Fold(icmp(P, K, L),     icmp(P, X, Y)).at({B1});
  Fold(merge(K, L),       L << 32 | K).at({B64});
  Fold(op(G_TRUNC, K),    K).at({B16});
  Fold(op(G_ANYEXT, K),   K).at({B32});
  Fold(fneg(K),           K ^ SignBit).at({B16, B32, B64});
  Fold(op(G_FABS, K),     K & ~SignBit).at({B16, B32, B64});

  const Term Halves = op(G_BITCAST, K), Signs = int32_t(0x8000'8000);
  Fold(fneg(Halves),       op(G_BITCAST, K ^ Signs)).at({V2B16});
  Fold(op(G_FABS, Halves), op(G_BITCAST, K & ~Signs)).at({V2B16});
});
// clang-format on

} // namespace

ArrayRef<Simplification> wavesel::constantSimplifications() { return Rewrites<Patterns>; }
