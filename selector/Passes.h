// The passes of this stage, for the driver.

#ifndef WAVESEL_SELECTOR_PASSES_H
#define WAVESEL_SELECTOR_PASSES_H

namespace llvm {
class Pass;
} // namespace llvm

namespace wavesel {

extern char &SelectPassID;

/// Keeps gcn-dpp-combine from the moves that it would fold wrongly.
llvm::Pass *createGuardDppPass();

} // namespace wavesel

#endif
