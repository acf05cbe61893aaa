// Random kernels whose blocks branch anywhere, on uniform and on divergent conditions.

#ifndef WAVESEL_TEST_UNIT_RANDOMCONTROLFLOW_H
#define WAVESEL_TEST_UNIT_RANDOMCONTROLFLOW_H

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace wavesel {

/// Adds a kernel to \p M. It shows its values by volatile stores, each to an address of its own.
llvm::Function &addRandomKernel(llvm::Module &M, unsigned Seed);

} // namespace wavesel

#endif
