// Keeps source variables described while their values are split, folded away or aliased.

#ifndef WAVESEL_GISEL_PASS_DEBUGVALUES_H
#define WAVESEL_GISEL_PASS_DEBUGVALUES_H

#include "gisel/Mir.h"

namespace wavesel {

/// Puts a fragment of \p Bits for each of \p Parts before \p Value. Returns false, having added
/// nothing, if its expression cannot be split.
bool describeFragments(MachineInstr &Value, ArrayRef<Register> Parts, unsigned Bits);

/// Describes the variables in the results of \p Dead by its sources, where that can be done.
void salvageVariables(MachineInstr &Dead);

} // namespace wavesel

#endif
