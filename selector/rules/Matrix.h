// What other rules need to know about accumulators.

#ifndef WAVESEL_SELECTOR_RULES_MATRIX_H
#define WAVESEL_SELECTOR_RULES_MATRIX_H

#include "selector/core/Selector.h"

namespace wavesel {

/// Fills \p To with zeros of its own, if \p From is a tuple of them.
bool clearAccumulator(Selector &S, Register To, Register From);

} // namespace wavesel

#endif
