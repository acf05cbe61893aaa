// The pass that keeps runs of vector memory instructions replayable on gfx10.1.

#ifndef WAVESEL_DRIVER_REPLAY_H
#define WAVESEL_DRIVER_REPLAY_H

namespace llvm {
class MCSubtargetInfo;
class Pass;
} // namespace llvm

namespace wavesel {

/// Whether XNACK may be on, on a GPU for which LLVM's hazard recognizer ignores it.
bool hasUnguardedReplay(const llvm::MCSubtargetInfo &ST);

/// For after the waits have been inserted, and before hard clauses are formed.
llvm::Pass *createGuardReplayPass();

} // namespace wavesel

#endif
