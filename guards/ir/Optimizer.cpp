// Faults of code generation that also strike in the optimizer of the host, such as clang's.

#include "guards/Guards.h"
#include "guards/ir/Passes.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace wavesel;

namespace {

struct GuardOptimizerPass : PassInfoMixin<GuardOptimizerPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (M.getTargetTriple().isAMDGCN()) {
      for_each(M, keepReductionsUnfolded);
      showTransfersEffects(M);
    }
    return PreservedAnalyses::all();
  }
};

/// Code generation promotes the arrays that are left alone here.
bool isSafeToRun(StringRef Pass, const Any &Unit) {
  if (Pass == "AMDGPUPromoteAllocaToVectorPass")
    return !misleadsPromotion(*any_cast<const Function *>(Unit));
  return Pass != "AMDGPUUniformIntrinsicCombinePass";
}

} // namespace

void wavesel::guardOptimizer(PassBuilder &Builder) {
  constexpr auto Add = [](ModulePassManager &Passes, OptimizationLevel) {
    Passes.addPass(GuardOptimizerPass());
  };
  Builder.registerPipelineStartEPCallback(Add);
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(Add);
  // A thin link passes neither point, and reading bitcode restores what an intrinsic promises.
  Builder.registerPipelineEarlySimplificationEPCallback(
      [Add](ModulePassManager &Passes, OptimizationLevel Level, ThinOrFullLTOPhase Phase) {
        if (Phase == ThinOrFullLTOPhase::ThinLTOPostLink)
          Add(Passes, Level);
      });
  if (PassInstrumentationCallbacks *Callbacks = Builder.getPassInstrumentationCallbacks())
    Callbacks->registerShouldRunOptionalPassCallback(isSafeToRun);
}
