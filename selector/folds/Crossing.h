// Folds for scalar results that are wanted only in a VGPR.

#ifndef WAVESEL_SELECTOR_FOLDS_CROSSING_H
#define WAVESEL_SELECTOR_FOLDS_CROSSING_H

#include "selector/core/Rules.h"

namespace wavesel {

ArrayRef<Rule> crossingFolds();

} // namespace wavesel

#endif
