// The wavesel-guard-exits pass. A function keeps several exits, and so stays unstructured, only if
// all its branches are uniform. The structurizer may then join a uniform phi with a divergent one,
// after which a branch on it seems to diverge. This says again that it does not.

#include "gisel/analysis/Uniformity.h"
#include "guards/ir/Passes.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

SmallVector<BranchInst *> divergentBranches(Function &F, const TargetMachine &TM) {
  const wavesel::Uniformity Lanes(F, TM);
  SmallVector<BranchInst *> Found;
  for (BasicBlock &BB : F)
    if (auto *Branch = dyn_cast<BranchInst>(BB.getTerminator());
        Branch && Branch->isConditional() && Lanes.isDivergent(Branch->getOperandUse(0)))
      Found.push_back(Branch);
  return Found;
}

struct GuardExitsPass : FunctionPass {
  static inline char ID;
  GuardExitsPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
  }

  bool runOnFunction(Function &F) override {
    // A musttail call keeps its own return in any function.
    auto IsExit = [](BasicBlock *BB) {
      return succ_empty(BB) && !BB->getTerminatingMustTailCall();
    };
    if (count_if(depth_first(&F), IsExit) < 2)
      return false;
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    const unsigned Lanes = TM.getSubtargetImpl(F)->checkFeatures("+wavefrontsize32") ? 32 : 64;
    const SmallVector<BranchInst *> Branches = divergentBranches(F, TM);
    for (BranchInst *Branch : Branches) {
      IRBuilder<> B(Branch);
      Branch->setCondition(B.CreateIsNotNull(
          B.CreateIntrinsic(B.getIntNTy(Lanes), Intrinsic::amdgcn_ballot, Branch->getCondition())));
    }
    return !Branches.empty();
  }
};

RegisterPass<GuardExitsPass> Registration("wavesel-guard-exits", "wavesel exit guard");

} // namespace

Pass *wavesel::createGuardExitsPass() { return new GuardExitsPass; }
