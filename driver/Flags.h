// The options of LLVM that the process has set, as far as they bear on wavesel.

#ifndef WAVESEL_DRIVER_FLAGS_H
#define WAVESEL_DRIVER_FLAGS_H

#include "llvm/Support/Error.h"

namespace wavesel {

/// Fails for a flag that would steer another selector, and that wavesel would ignore.
llvm::Error checkFlags();

/// Whether a flag is set that may take a pass out of LLVM's pipeline.
bool mayHaveSwitchedPassesOff();

} // namespace wavesel

#endif
