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

/// Keeps amdgpu-codegenprepare from narrowing a signed division wrongly.
llvm::Pass *createGuardDivisionPass();

/// Keeps amdgpu-codegenprepare from splitting vector phis for the DAG.
llvm::Pass *createGuardPhisPass();

/// Keeps LLVM from folding a wave's sum of a constant to that constant.
llvm::Pass *createGuardReductionPass();

/// Keeps the structurizer from giving a phi the wrong value.
llvm::Pass *createGuardStructurizerPass();

/// Simplifies a shader by what is known of its helper lanes.
llvm::Pass *createHelperLanesPass();

} // namespace wavesel

#endif
