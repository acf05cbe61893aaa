// The wavesel-guard-tail-calls pass. LLVM leaves a musttail call a jump even if only some lanes
// reach it, and the others are lost. This makes it a plain call, whose return joins the others.

#include "gisel/analysis/Uniformity.h"
#include "guards/ir/Passes.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

struct GuardTailCallsPass : FunctionPass {
  static char ID;
  GuardTailCallsPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    if (none_of(F, [](BasicBlock &BB) { return BB.getTerminatingMustTailCall(); }))
      return false;
    const wavesel::Uniformity Lanes(F, getAnalysis<TargetPassConfig>().getTM<TargetMachine>());
    const PostDominatorTree Joins(F);
    df_iterator_default_set<BasicBlock *> Parted;
    bool Changed = false;
    for (BasicBlock &Fork : F) {
      const Instruction &Branch = *Fork.getTerminator();
      if (Branch.getNumSuccessors() < 2 || Joins.getNode(&Fork)->getIDom()->getBlock() ||
          !Lanes.isDivergent(Branch.getOperandUse(0)))
        continue;
      for (BasicBlock *BB : depth_first_ext(&Fork, Parted))
        if (CallInst *Call = BB->getTerminatingMustTailCall()) {
          Call->setTailCallKind(CallInst::TCK_None);
          Changed = true;
        }
    }
    return Changed;
  }
};

char GuardTailCallsPass::ID;
RegisterPass<GuardTailCallsPass> Registration("wavesel-guard-tail-calls",
                                              "wavesel tail call guard");

} // namespace

Pass *wavesel::createGuardTailCallsPass() { return new GuardTailCallsPass; }
