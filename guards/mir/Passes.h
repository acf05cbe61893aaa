// The guards that work on MIR. `guards/Guards.cpp` says what each is for.

#ifndef WAVESEL_GUARDS_MIR_PASSES_H
#define WAVESEL_GUARDS_MIR_PASSES_H

#include <utility>

namespace llvm {
class Pass;
} // namespace llvm

namespace wavesel {

llvm::Pass *createGuardAgprCopiesPass();
llvm::Pass *createGuardAgprPhisPass();
llvm::Pass *createGuardAgprSlotPass();
llvm::Pass *createGuardAgprWritesPass();
llvm::Pass *createGuardAnchorsPass();
llvm::Pass *createGuardConstantPartsPass();
llvm::Pass *createGuardImagesPass();
llvm::Pass *createGuardIndicesPass();
llvm::Pass *createGuardAsmEdgesPass();
llvm::Pass *createGuardAsmWaitsPass();
llvm::Pass *createGuardComponentsPass();
llvm::Pass *createGuardCountersPass();
llvm::Pass *createGuardCyclesPass();
llvm::Pass *createGuardDebugPass();
llvm::Pass *createGuardDebugLanesPass();
llvm::Pass *createGuardDebugPartsPass();
llvm::Pass *createGuardDppPass();
llvm::Pass *createGuardFrameIndicesPass();
llvm::Pass *createGuardHalfConstantsPass();
llvm::Pass *createGuardHalvesPass();
llvm::Pass *createGuardHeldRegistersPass();
llvm::Pass *createGuardJoinsPass();
llvm::Pass *createGuardLaneHoldersPass();
llvm::Pass *createGuardLastShiftsPass();
llvm::Pass *createGuardLastStatesPass();
llvm::Pass *createGuardLdsCopiesPass();
llvm::Pass *createGuardMasksPass();
llvm::Pass *createGuardMergedLoadsPass();
llvm::Pass *createGuardModifiersPass();
llvm::Pass *createGuardParitiesPass();
llvm::Pass *createGuardPredecessorsPass();
llvm::Pass *createGuardShortestWaysPass();
llvm::Pass *createGuardCountedWaysPass();
llvm::Pass *createGuardBundlesPass();
llvm::Pass *createGuardCoexecutionPass();
llvm::Pass *createGuardCacheWaitsPass();
llvm::Pass *createGuardBfloatConstantsPass();
llvm::Pass *createGuardScratchBasePass();
llvm::Pass *createGuardTiesPass();
llvm::Pass *createGuardTranslationsPass();
llvm::Pass *createGuardPartialLoadsPass();
llvm::Pass *createGuardTupleReadsPass();
llvm::Pass *createGuardActiveLanesPass();
llvm::Pass *createGuardWidePairsPass();
llvm::Pass *createGuardWaveStartPass();
llvm::Pass *createGuardHighVgprsPass();
llvm::Pass *createGuardFarBranchesPass();
llvm::Pass *createGuardFalseCuresPass();
llvm::Pass *createGuardProductsPass();
llvm::Pass *createGuardReplayPass();
llvm::Pass *createGuardSamplesPass();
llvm::Pass *createGuardSavedExecPass();
llvm::Pass *createGuardSdwaOriginsPass();
llvm::Pass *createGuardSdwaPass();
llvm::Pass *createGuardSgprWaitsPass();
llvm::Pass *createGuardSplitMasksPass();
llvm::Pass *createGuardStatusesPass();
llvm::Pass *createGuardForwardingPass();
llvm::Pass *createGuardStrictOperandsPass();
llvm::Pass *createGuardStrictRoomPass();
llvm::Pass *createGuardStrictValuesPass();
llvm::Pass *createGuardStrictWaterfallsPass();
llvm::Pass *createGuardUndefinedBundlesPass();
llvm::Pass *createGuardUndefinedIndicesPass();
llvm::Pass *createGuardUnoptimizedStrictPass();
llvm::Pass *createGuardUnnamedPartsPass();
llvm::Pass *createHoldRangesPass();
llvm::Pass *createReleaseRangesPass();
llvm::Pass *createGuardSwapsPass();
llvm::Pass *createGuardUndefinedPartsPass();
llvm::Pass *createGuardWaveSpillsPass();
llvm::Pass *createHideOrsPass();
llvm::Pass *createHoldSkipsPass();
llvm::Pass *createReleaseSkipsPass();
llvm::Pass *createHideSpillSlotsPass();
llvm::Pass *createHideSplatsPass();
llvm::Pass *createShowOrsPass();
llvm::Pass *createShowSpillSlotsPass();
llvm::Pass *createShowSplatsPass();

/// The first takes the variables out of allocated code, and the second puts them back.
std::pair<llvm::Pass *, llvm::Pass *> createHideDebugPasses();

} // namespace wavesel

#endif
