// Reductions across a wave, on the GPUs for which LLVM expands them wrongly.

#ifndef WAVESEL_SELECTOR_RULES_REDUCTION_H
#define WAVESEL_SELECTOR_RULES_REDUCTION_H

#include "gisel/target/Gpu.h"

namespace wavesel {

/// LLVM's loop over the lanes ends in a 64-bit scalar comparison, which gfx6 and gfx7 lack. Expands
/// each reduction of a selected function now, and tests in another way.
void expandReductions(MachineFunction &MF, const Gpu &G);

} // namespace wavesel

#endif
