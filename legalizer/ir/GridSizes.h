// The `r600.read` intrinsics for the sizes of the grid. LLVM's promote-alloca makes them outside
// HSA.

#ifndef WAVESEL_LEGALIZER_IR_GRIDSIZES_H
#define WAVESEL_LEGALIZER_IR_GRIDSIZES_H

namespace llvm {
class CallInst;
} // namespace llvm

namespace wavesel {

/// Replaces \p Call by a load, if it is one of those and the runtime supplies that size.
bool loadGridSize(llvm::CallInst &Call);

} // namespace wavesel

#endif
