// The guards that work on IR. `guards/Guards.cpp` says what each is for.

#ifndef WAVESEL_GUARDS_IR_PASSES_H
#define WAVESEL_GUARDS_IR_PASSES_H

namespace llvm {
class Function;
class Module;
class Pass;
} // namespace llvm

namespace wavesel {

llvm::Pass *createGuardAccuracyPass();
llvm::Pass *createGuardAcquiresPass();
llvm::Pass *createGuardAllocasPass();
llvm::Pass *createGuardArgumentRangesPass();
llvm::Pass *createGuardBitcastsPass();
llvm::Pass *createGuardChainedLoadsPass();
llvm::Pass *createGuardDenormalsPass();
llvm::Pass *createGuardDivisionPass();
llvm::Pass *createGuardEarlierTripsPass();
llvm::Pass *createGuardExitPhisPass();
llvm::Pass *createGuardExitsPass();
llvm::Pass *createGuardExpertModePass();
llvm::Pass *createGuardFatPointersPass();
llvm::Pass *createGuardFractionsPass();
llvm::Pass *createGuardIrreduciblePass();
llvm::Pass *createGuardLdsScopesPass();
llvm::Pass *createGuardLengthsPass();
llvm::Pass *createGuardLocalArraysPass();
llvm::Pass *createGuardLocalVectorsPass();
llvm::Pass *createGuardLoopHeadersPass();
llvm::Pass *createGuardMaskedBitsPass();
llvm::Pass *createGuardMaskedIdsPass();
llvm::Pass *createGuardMissingAtomicsPass();
llvm::Pass *createGuardMultisamplePass();
llvm::Pass *createGuardOffsetsPass();
llvm::Pass *createGuardPackedLoadsPass();
llvm::Pass *createGuardPhisPass();
llvm::Pass *createGuardReductionPass();
llvm::Pass *createGuardStrictDivisionsPass();
llvm::Pass *createGuardStrictExpansionsPass();
llvm::Pass *createGuardStridesPass();
llvm::Pass *createGuardStructurizerPass();
llvm::Pass *createGuardTailCallsPass();
llvm::Pass *createGuardTransfersPass();
llvm::Pass *createHideAtomicsPass();
llvm::Pass *createShowAtomicsPass();

bool keepReductionsUnfolded(llvm::Function &F);
bool misleadsPromotion(const llvm::Function &F);
bool showTransfersEffects(llvm::Module &M);

} // namespace wavesel

#endif
