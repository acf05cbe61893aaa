// The caller has the callee's prototype, so it can stand in for it.

#include "legalizer/CallDisguise.h"

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;

void wavesel::disguiseTailCalls(ArrayRef<CallInst *> Calls, const TargetMachine &TM,
                                Disguises &Log) {
  Function &F = *Calls[0]->getFunction();
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([&] { return TM.getTargetIRAnalysis(); });
  const UniformityInfo Uniformity = UniformityInfoAnalysis().run(F, Analyses);
  for (CallInst *Call : Calls) {
    Value *Callee = Call->getCalledOperand();
    // A call of nothing is undefined, so any convention will do.
    if (isa<UndefValue, ConstantPointerNull>(Callee))
      Call->setTailCallKind(CallInst::TCK_None);
    if (!Call->isMustTailCall() || Uniformity.isDivergentUse(Call->getCalledOperandUse()))
      continue;
    Instruction *Mark = IRBuilder<>(Call).CreateIntrinsic(Intrinsic::fake_use, {}, Callee);
    Call->setCalledOperand(&F);
    Log.Undo.emplace_back([=] {
      Call->setCalledOperand(Callee);
      Mark->eraseFromParent();
    });
  }
}
