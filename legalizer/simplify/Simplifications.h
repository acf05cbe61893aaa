// The legalizer's rules. Each operation that the builder is asked for meets them first, in order.
// None looks at how many users a value has: those counts are exact only in the selector.

#ifndef WAVESEL_LEGALIZER_SIMPLIFY_SIMPLIFICATIONS_H
#define WAVESEL_LEGALIZER_SIMPLIFY_SIMPLIFICATIONS_H

#include "gisel/pattern/Description.h"
#include "legalizer/core/Builder.h"

namespace wavesel {

struct Simplification {
  const char *Name;
  Op Operation;
  /// Returns the simpler value, or none. Null for a rule that its family calls by itself.
  Register (*Apply)(Builder &, const Expr &) = nullptr;
  bool IsOptional = true;
  const pattern::Description *Form = nullptr;
};

ArrayRef<Simplification> constantSimplifications();
ArrayRef<Simplification> floatConstantSimplifications();
ArrayRef<Simplification> idiomSimplifications();
ArrayRef<Simplification> arithmeticSimplifications();
ArrayRef<Simplification> bitSimplifications();
ArrayRef<Simplification> conditionSimplifications();
ArrayRef<Simplification> shapeSimplifications();
ArrayRef<Simplification> carrySimplifications();

bool isEnabled(const Builder &B, const Simplification &Rule);
/// Returns \p Made, after a line in the trace if there is one.
Register traced(const Builder &B, const Simplification &Rule, Register Made);

/// Checks the flags, and prints the rules if they ask for that.
void introduceSimplifications(const RuleFlags &Flags);

} // namespace wavesel

#endif
