// LLVM's uniformity analysis, for the rare function whose IR is rewritten by it.

#ifndef WAVESEL_GISEL_ANALYSIS_UNIFORMITY_H
#define WAVESEL_GISEL_ANALYSIS_UNIFORMITY_H

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Target/TargetMachine.h"

namespace wavesel {

/// A pass that required the analysis would pay for it in every function.
class Uniformity {
  llvm::FunctionAnalysisManager Analyses;
  const llvm::UniformityInfo *Info;

public:
  Uniformity(llvm::Function &F, const llvm::TargetMachine &TM) {
    using namespace llvm;
    Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
    Analyses.registerPass([] { return DominatorTreeAnalysis(); });
    Analyses.registerPass([] { return CycleAnalysis(); });
    Analyses.registerPass([] { return UniformityInfoAnalysis(); });
    Analyses.registerPass([&] { return TM.getTargetIRAnalysis(); });
    Info = &Analyses.getResult<UniformityInfoAnalysis>(F);
  }

  bool isDivergent(const llvm::Use &U) const { return Info->isDivergentUse(U); }
};

} // namespace wavesel

#endif
