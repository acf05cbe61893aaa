// The passes that refuse an input which LLVM would crash on, end the process for, or silently
// compile to nonsense. Each fault is an error for the context's diagnostic handler.

#ifndef WAVESEL_DRIVER_REFUSALS_PASSES_H
#define WAVESEL_DRIVER_REFUSALS_PASSES_H

#include "llvm/Support/Error.h"

namespace llvm {
class Module;
class Pass;
class TargetMachine;
} // namespace llvm

namespace wavesel {

/// LLVM's IR verifier. llc and clang run it themselves.
llvm::Error verifyInput(const llvm::Module &M);

/// These look at a module before any other pass does, in the order in which they are added. A pass
/// manager cannot be stopped, so a refused module is left with nothing but declarations.
llvm::Pass *createInputVerifierPass(const llvm::TargetMachine &TM);
llvm::Pass *createInputCheckPass(const llvm::TargetMachine &TM);

/// For just before the IRTranslator: refuses what the IR passes might have folded or removed.
llvm::Pass *createLastCheckPass();

/// For just before LLVM drops the functions that need a feature which the GPU lacks.
llvm::Pass *createFeatureCheckPass();

} // namespace wavesel

#endif
