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

/// Keeps si-lower-control-flow from the nests of `and` and `or` that it would get wrong.
llvm::Pass *createGuardMasksPass();

} // namespace wavesel

#endif
