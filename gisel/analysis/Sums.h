// Sums, of which a constant term may move into an offset field.

#ifndef WAVESEL_GISEL_ANALYSIS_SUMS_H
#define WAVESEL_GISEL_ANALYSIS_SUMS_H

#include "gisel/analysis/KnownBits.h"

namespace wavesel {

/// An addition, or an `or` that amounts to one. \p Stage is a Builder or a Selector.
template <typename Matcher> const MachineInstr *matchSum(Matcher &Stage, Register R) {
  if (const MachineInstr *Add = Stage.match(R, G_ADD))
    return Add;
  const MachineInstr *Or = Stage.match(R, G_OR);
  const bool IsSum = Or && (Or->getFlag(MachineInstr::Disjoint) ||
                            Stage.Facts.areDisjoint(regAt(*Or, 1), regAt(*Or, 2)));
  return IsSum ? Or : nullptr;
}

} // namespace wavesel

#endif
