// Folds for scalar results that are wanted only in a VGPR.

#ifndef WAVESEL_SELECTOR_CROSSING_H
#define WAVESEL_SELECTOR_CROSSING_H

#include "selector/Rules.h"

namespace wavesel {

ArrayRef<Rule> crossingFolds();

} // namespace wavesel

#endif
