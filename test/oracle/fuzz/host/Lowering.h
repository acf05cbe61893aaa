// Rewrites what only the GPU has, and each work-item does alone, as plain IR for the host.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_HOST_LOWERING_H
#define WAVESEL_TEST_ORACLE_FUZZ_HOST_LOWERING_H

#include "llvm/IR/Instructions.h"
#include "llvm/Support/Error.h"

namespace wavesel::oracle {

/// Turns the offsets and sizes of structures and arrays into bytes, by the GPU's data layout.
void lowerLayout(llvm::Instruction &I);

/// Whether \p Ty is a vector of elements that are no power of two of bytes.
bool hasOddElements(llvm::Type *Ty);

/// Passes a result that holds such a vector through a variable. The host would return it in memory,
/// and split it where no byte ends.
void lowerOddResults(llvm::Function &F);

/// Does nothing unless \p Call makes a buffer's descriptor or goes through one.
void lowerBuffer(llvm::CallInst &Call);

void lowerBfloats(llvm::Function &F);

llvm::Error lowerAssembly(llvm::CallInst &Call);

} // namespace wavesel::oracle

#endif
