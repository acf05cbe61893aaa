// What other rules need to know about counts of lanes.

#ifndef WAVESEL_SELECTOR_FOLDS_LANECOUNTS_H
#define WAVESEL_SELECTOR_FOLDS_LANECOUNTS_H

#include "selector/core/Rules.h"

namespace wavesel {

/// The ballot of all active lanes, if \p Compare is true in just the first of them.
Register electorate(Selector &S, const MachineInstr &Compare);

} // namespace wavesel

#endif
