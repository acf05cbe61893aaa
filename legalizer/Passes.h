// The passes of this stage, for the driver.

#ifndef WAVESEL_LEGALIZER_PASSES_H
#define WAVESEL_LEGALIZER_PASSES_H

namespace llvm {
class Pass;
} // namespace llvm

namespace wavesel {

extern char &LegalizePassID;

/// Rewrites IR that the IRTranslator refuses into IR that both it and the DAG accept.
llvm::Pass *createPreparePass();

/// Keeps amdgpu-codegenprepare from narrowing a signed division wrongly.
llvm::Pass *createGuardDivisionPass();

/// Keeps the structurizer from giving a phi the wrong value.
llvm::Pass *createGuardStructurizerPass();

} // namespace wavesel

#endif
