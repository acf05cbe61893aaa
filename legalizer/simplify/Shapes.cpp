// Changes of type and of sign that undo one another.

#include "legalizer/simplify/Rewrite.h"

using namespace wavesel;
using namespace pattern;

namespace {

// clang-format off
constexpr Table Patterns = table([](Table &Rule) {
  for (const auto [Join, W] : {std::pair(G_MERGE_VALUES, B64), std::pair(G_BUILD_VECTOR, V2B32)}) {
    Rule("undefined-source", op(Join, Undef, Undef), Undef).at({W});
    Rule("rejoined-words",   op(Join, lo(A), hi(A)), A).at({W}).when(sameType(A, Root));
  }
  auto Undo = [&](Op Outer, Op Inner, std::initializer_list<Width> Widths) {
    Rule("undefined-source", op(Outer, Undef),        Undef).at(Widths);
    Rule("undone-cast",      op(Outer, op(Inner, A)), A).at(Widths).when(sameType(A, Root));
  };
  Undo(G_TRUNC,   G_ANYEXT,  {B16});
  Undo(G_ANYEXT,  G_TRUNC,   {B32});
  Undo(G_BITCAST, G_BITCAST, {B32, B64, V2B16, V2B32});

  Rule.Default.at({B16, B32, B64});
  Rule("undone-sign", fneg(fneg(A)),             A);
  Rule("undone-sign", op(G_FABS, fneg(A)),       op(G_FABS, A));
  Rule("undone-sign", op(G_FABS, op(G_FABS, A)), op(G_FABS, A));

  // Only plain halves and floats have a subtraction.
  Rule.Default.required();
  Rule("subtract-as-add", fsub(A, B), keeping(AllFlags, fadd(A, fneg(B)))).at({B64, V2B16});
  Rule("subtract-as-add", fsub(A, B), keeping(AllFlags, fadd(A, fneg(B)))).at({B16}).when(!has(Has16BitInsts));
  Rule("subtract-as-add", fsub(A, B), keeping(AllFlags, fadd(A, op(G_BUILD_VECTOR, fneg(lo(B)), fneg(hi(B)))))).at({V2B32});
});
// clang-format on

} // namespace

ArrayRef<Simplification> wavesel::shapeSimplifications() { return Rewrites<Patterns>; }
