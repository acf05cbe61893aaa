// Finds the rules that an operation could meet, and tries them.

#include "legalizer/simplify/Simplifications.h"

#include "gisel/pattern/Pattern.h"
#include "gisel/pattern/RuleNames.h"
#include "gisel/pattern/RulesByOperation.h"

using namespace wavesel;

namespace {

constexpr ArrayRef<Simplification> (*Families[])() = {
    constantSimplifications,   floatConstantSimplifications, idiomSimplifications,
    arithmeticSimplifications, bitSimplifications,           conditionSimplifications,
    shapeSimplifications,      carrySimplifications};

const RuleNames Names("legalizer", [](RuleNames::Visitor Visit) {
  for (const auto Family : Families)
    for (const Simplification &R : Family())
      Visit({&R, R.Name, R.IsOptional, R.Form});
});

/// No rule depends on the GPU but through its guard, so one index serves all.
const struct Index {
  struct Entry {
    uint64_t Inner;
    uint8_t Widths;
    const Simplification *Rule;
  };
  RulesByOperation<Entry> Entries;

  Index() {
    Entries.fill([](auto Add) {
      for (const auto Family : Families)
        for (const Simplification &R : Family())
          if (R.Form)
            Add(R.Operation, Entry{R.Form->Inner, R.Form->Widths, &R});
          else if (R.Apply) // These fold constants.
            Add(R.Operation, Entry{pattern::bitOf(G_CONSTANT), 0xff, &R});
    });
  }
} Rules;

/// The patterns expect an integer constant second.
void putConstantSecond(const Builder &B, Expr &E) {
  if (!pattern::commutes(E.Operation) || pattern::isFloatOperation(E.Operation) ||
      !B.match(E.Src[0], G_CONSTANT) || B.match(E.Src[1], G_CONSTANT))
    return;
  std::swap(E.Src[0], E.Src[1]);
  // That flag speaks of the first source, the pointer.
  E.Flags &= ~MachineInstr::InBounds;
}

} // namespace

bool wavesel::isEnabled(const Builder &B, const Simplification &Rule) {
  return B.Rules.Disabled.empty() || !B.Rules.disables(Rule.Name);
}

Register wavesel::traced(const Builder &B, const Simplification &Rule, Register Made) {
  if (LLVM_UNLIKELY(B.Rules.Traces) && Made)
    traceRule(Names.label(&Rule, B.Rules), *defOf(B.MRI, Made));
  return Made;
}

void wavesel::introduceSimplifications(const RuleFlags &Flags) {
  RuleNames::check(Flags);
  if (Flags.Lists)
    Names.list(Flags, [](const NamedRule &) { return true; });
}

Register wavesel::simplify(Builder &B, Expr &E) {
  const ArrayRef<Index::Entry> Candidates = Rules.Entries[E.Operation];
  if (Candidates.empty())
    return {};
  uint64_t Inner = 0;
  for (const Register R : E.Src)
    if (R)
      Inner |= pattern::bitOf(defOf(B.MRI, R)->getOpcode());
  if (Inner & pattern::bitOf(G_CONSTANT))
    putConstantSecond(B, E);
  const unsigned Width = 1 << widthOf(E.Ty);
  for (const Index::Entry &Each : Candidates)
    if (!(Each.Inner & ~Inner) && (Each.Widths & Width) && isEnabled(B, *Each.Rule))
      if (const Register Made = Each.Rule->Apply(B, E))
        return traced(B, *Each.Rule, Made);
  return {};
}
