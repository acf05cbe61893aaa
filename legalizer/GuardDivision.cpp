// The wavesel-guard-division pass. LLVM's amdgpu-codegenprepare divides narrow signed values in
// their own width, where the smallest one divided by -1 wraps although the real type has room for
// it. This runs before it, and takes that case out.

#include "legalizer/Passes.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

struct GuardDivisionPass : FunctionPass {
  static char ID;
  GuardDivisionPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<AssumptionCacheTracker>();
    AU.setPreservesCFG();
  }

  bool mayWrap(Instruction &Division) const {
    Function &F = *Division.getFunction();
    AssumptionCache &Assumptions = getAnalysis<AssumptionCacheTracker>().getAssumptionCache(F);
    auto IsNarrowAndSigned = [&](const Value *V) {
      return ComputeNumSignBits(V, F.getDataLayout(), &Assumptions, &Division) > 1 &&
             !isKnownNonNegative(V, F.getDataLayout());
    };
    return Division.getType()->getScalarSizeInBits() <= 64 &&
           all_of(Division.operands(), IsNarrowAndSigned);
  }

  bool runOnFunction(Function &F) override {
    bool Changed = false;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (I.getOpcode() != Instruction::SDiv || isa<ConstantInt>(I.getOperand(1)) || !mayWrap(I))
        continue;
      IRBuilder<> B(&I);
      Value *Negates = B.CreateICmpEQ(I.getOperand(1), Constant::getAllOnesValue(I.getType()));
      Value *Negated = B.CreateNeg(I.getOperand(0));
      I.replaceAllUsesWith(B.CreateSelect(Negates, Negated, B.Insert(I.clone())));
      I.eraseFromParent();
      Changed = true;
    }
    return Changed;
  }
};

char GuardDivisionPass::ID;
RegisterPass<GuardDivisionPass> Registration("wavesel-guard-division", "wavesel division guard");

} // namespace

Pass *wavesel::createGuardDivisionPass() { return new GuardDivisionPass; }
