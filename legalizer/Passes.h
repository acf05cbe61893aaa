// The passes of this stage, for the driver.

#ifndef WAVESEL_LEGALIZER_PASSES_H
#define WAVESEL_LEGALIZER_PASSES_H

#include <utility>

namespace llvm {
class Pass;
} // namespace llvm

namespace wavesel {

extern char &LegalizePassID;

/// For just before and just after the IRTranslator. The first rewrites what it refuses; the second
/// leaves IR that the DAG accepts.
std::pair<llvm::Pass *, llvm::Pass *> createPreparePasses();

/// Rewrites rare intrinsics and branches as plain IR, early enough for LLVM to lower the result.
llvm::Pass *createExpandPass();

/// Rewrites the signatures that the IRTranslator would lower otherwise than the DAG.
llvm::Pass *createSignaturesPass();

/// Keeps the IRTranslator from looking for equal instructions.
llvm::Pass *createUnsharedPass();

/// Simplifies a shader by what is known of its helper lanes.
llvm::Pass *createHelperLanesPass();

} // namespace wavesel

#endif
