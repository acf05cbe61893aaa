// The passes of this stage, for the driver.

#ifndef WAVESEL_SELECTOR_PASSES_H
#define WAVESEL_SELECTOR_PASSES_H

#include <utility>

namespace llvm {
class Pass;
} // namespace llvm

namespace wavesel {

extern char &SelectPassID;

/// Keeps gcn-dpp-combine from the moves that it would fold wrongly.
llvm::Pass *createGuardDppPass();

/// Mends the selects that si-peephole-sdwa gives too many scalars.
llvm::Pass *createGuardSdwaPass();

/// Keeps si-lower-control-flow from the nests of `and` and `or` that it would get wrong.
llvm::Pass *createGuardMasksPass();

/// Keeps variables from changing what phi elimination does.
llvm::Pass *createGuardDebugPass();

/// The first takes the variables out of allocated code, and the second puts them back.
std::pair<llvm::Pass *, llvm::Pass *> createHideDebugPasses();

} // namespace wavesel

#endif
