// The copies that keep each lane's last value for use after a divergent loop.

#ifndef WAVESEL_SELECTOR_CORE_SAVEDVALUES_H
#define WAVESEL_SELECTOR_CORE_SAVEDVALUES_H

#include "selector/core/Selector.h"

namespace wavesel {

/// Several of LLVM's passes look through any `COPY`, and would have the user read a scalar, which
/// holds the last lane's value. Turns each copy behind which they could find one into real moves.
/// The whole function must be selected.
void pinSavedValues(Selector &S);

} // namespace wavesel

#endif
