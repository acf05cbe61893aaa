// The wavesel-guard-phis pass. Unless the process has -global-isel, amdgpu-codegenprepare takes the
// selector for the DAG and splits vector phis, which would spread an accumulator over loose words.
// It splits only those with an input that is a constant or put together, so a cast hides these.

#include "guards/ir/Passes.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Pass.h"
#include "llvm/Target/CGPassBuilderOption.h"

using namespace llvm;

namespace {

struct GuardPhisPass : FunctionPass {
  static char ID;
  const bool IsNeeded = !getCGPassBuilderOption().EnableGlobalISelOption;
  GuardPhisPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesAll(); }

  static bool hideInputs(PHINode &Phi) {
    bool Changed = false;
    for (BasicBlock *Pred : Phi.blocks())
      if (Value *In = Phi.getIncomingValueForBlock(Pred);
          isa<Constant, InsertElementInst, ShuffleVectorInst>(In)) {
        Phi.setIncomingValueForBlock(
            Pred, new BitCastInst(In, In->getType(), "", Pred->getTerminator()->getIterator()));
        Changed = true;
      }
    return Changed;
  }

  bool runOnFunction(Function &F) override {
    bool Changed = false;
    if (IsNeeded)
      for (BasicBlock &BB : F)
        for (PHINode &Phi : BB.phis())
          Changed |= Phi.getType()->isVectorTy() && hideInputs(Phi);
    return Changed;
  }
};

char GuardPhisPass::ID;
RegisterPass<GuardPhisPass> Registration("wavesel-guard-phis", "wavesel phi guard");

} // namespace

Pass *wavesel::createGuardPhisPass() { return new GuardPhisPass; }
