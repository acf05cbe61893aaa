// Walks chains of causes for the tool and for the remarks.

#include "explain/Chain.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace wavesel;

/// Even within one source line, a step this far from the last gets a note.
constexpr unsigned LongestSkip = 64;
constexpr size_t KeptAtEachEnd = 3;

static bool inherits(const Explanation::Line &L) { return L.Reason == "operand"; }

Chains::Chains(const Explanation &E)
    : E(E), HasSource(any_of(E.Lines, [](const Explanation::Line &L) {
        return !L.Places.empty() && !L.Places[0].Function.empty();
      })) {}

Explanation::Id Chains::firstNotable(unsigned From, Explanation::Id Cause) const {
  const std::vector<Explanation::Place> &Seen = E.Lines[From].Places;
  for (unsigned Skipped = 0; HasSource && Cause && Skipped < LongestSkip; ++Skipped) {
    const Explanation::Line &L = E.Lines[*Cause];
    const bool IsElsewhere =
        !L.Places.empty() &&
        (Seen.empty() || L.Places[0].Line != Seen[0].Line || L.Places[0].File != Seen[0].File);
    const bool IsNamed =
        !L.Variable.empty() && (L.Variable != E.Lines[From].Variable || IsElsewhere);
    const bool IsBranch = L.Name.empty();
    if (!inherits(L) || IsNamed || IsElsewhere || IsBranch)
      break;
    Cause = L.Cause;
  }
  return Cause;
}

SmallVector<Chains::Step> Chains::walk(unsigned From, Explanation::Id Cause, Lengths Length) const {
  SmallVector<unsigned> All;
  for (; (Cause = firstNotable(From, Cause)); Cause = E.Lines[From].Cause)
    All.push_back(From = *Cause);
  const bool IsCut = Length == Short && All.size() > (2 * KeptAtEachEnd) + 1;
  SmallVector<Step> Steps;
  unsigned LeftOut = 0;
  for (auto [I, Line] : enumerate(All)) {
    const bool IsInMiddle = I >= KeptAtEachEnd && I + KeptAtEachEnd < All.size();
    if (IsCut && IsInMiddle && inherits(E.Lines[Line]) && inherits(E.Lines[All[I - 1]]))
      ++LeftOut;
    else
      Steps.push_back({Line, std::exchange(LeftOut, 0)});
  }
  return Steps;
}

StringRef Chains::rootOf(Explanation::Id Line) const {
  while (Line && inherits(E.Lines[*Line]))
    Line = E.Lines[*Line].Cause;
  return Line ? StringRef(E.Lines[*Line].Reason) : "";
}
