// The wavesel-guard-strict-expansions and wavesel-guard-strict-divisions passes. A strict mode runs
// both arms of a divergent branch in all lanes, so what it computes must stay free of branches.
// LLVM adds some: to shorten a division, which this prevents, and to expand wide arithmetic and
// masked loads, which this refuses.

#include "gisel/analysis/Uniformity.h"
#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace PatternMatch;

namespace {

bool calls(const Instruction &I, ArrayRef<Intrinsic::ID> Any) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && is_contained(Any, Call->getIntrinsicID());
}

/// The marks of a strict mode, and all that they need but for the active lanes of `set.inactive`.
SmallVector<Instruction *> strictInstructions(Function &F) {
  using namespace Intrinsic;
  SmallSetVector<Instruction *, 16> Strict;
  for (Instruction &I : instructions(F))
    if (calls(I, {amdgcn_strict_wwm, amdgcn_wwm, amdgcn_strict_wqm}))
      Strict.insert(&I);
  for (size_t Next = 0; Next < Strict.size(); ++Next) {
    Instruction &I = *Strict[Next];
    for (Value *Operand : drop_begin(I.operands(), calls(I, amdgcn_set_inactive)))
      if (auto *Source = dyn_cast<Instruction>(Operand))
        Strict.insert(Source);
  }
  return Strict.takeVector();
}

/// The operands by which the expansion of \p I would branch.
SmallVector<const Use *, 2> branchesBy(const Instruction &I) {
  using namespace Intrinsic;
  auto IsWide = [](const Value *V) { return V->getType()->getScalarSizeInBits() > 64; };
  if (calls(I, {masked_load, masked_gather, masked_expandload}))
    return {&I.getOperandUse(1)};
  if ((I.isIntDivRem() && IsWide(&I) && !match(I.getOperand(1), m_Power2())) ||
      (I.getOpcode() == Instruction::FRem && !I.hasApproxFunc()))
    return {&I.getOperandUse(0), &I.getOperandUse(1)};
  if ((isa<FPToSIInst, FPToUIInst>(I) && IsWide(&I)) ||
      (isa<SIToFPInst, UIToFPInst>(I) && IsWide(I.getOperand(0))))
    return {&I.getOperandUse(0)};
  return {};
}

struct GuardStrictExpansionsPass : FunctionPass {
  static inline char ID;
  GuardStrictExpansionsPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    std::optional<wavesel::Uniformity> Lanes;
    for (const Instruction *I : strictInstructions(F))
      for (const Use *Condition : branchesBy(*I)) {
        if (!Lanes)
          Lanes.emplace(F, getAnalysis<TargetPassConfig>().getTM<TargetMachine>());
        if (!Lanes->isDivergent(*Condition))
          continue;
        F.getContext().diagnose(DiagnosticInfoUnsupported(
            F,
            Twine("this '") + (isa<CallInst>(I) ? "masked load" : I->getOpcodeName()) +
                "' needs a divergent branch, so a strict mode cannot compute it; pass its result "
                "through llvm.amdgcn.set.inactive",
            I->getDebugLoc()));
        return false;
      }
    return false;
  }
};

/// CodeGenPrepare leaves the division of a vector alone, also of one element.
bool hideDivisions(Function &F) {
  bool Changed = false;
  for (Instruction *I : strictInstructions(F))
    if (I->isIntDivRem() && I->getType()->isIntegerTy(64) && !isa<Constant>(I->getOperand(1))) {
      IRBuilder<> B(I);
      Type *Vector = FixedVectorType::get(I->getType(), 1);
      Value *X = B.CreateBitCast(I->getOperand(0), Vector);
      Value *Y = B.CreateBitCast(I->getOperand(1), Vector);
      Value *Result = B.CreateBinOp(cast<BinaryOperator>(I)->getOpcode(), X, Y);
      I->replaceAllUsesWith(B.CreateBitCast(Result, I->getType()));
      I->eraseFromParent();
      Changed = true;
    }
  return Changed;
}

using GuardStrictDivisionsPass = wavesel::IrGuardPass<hideDivisions>;
RegisterPass<GuardStrictDivisionsPass> Divisions("wavesel-guard-strict-divisions",
                                                 "wavesel strict division guard");
RegisterPass<GuardStrictExpansionsPass> Expansions("wavesel-guard-strict-expansions",
                                                   "wavesel strict expansion guard");

} // namespace

Pass *wavesel::createGuardStrictDivisionsPass() { return new GuardStrictDivisionsPass; }
Pass *wavesel::createGuardStrictExpansionsPass() { return new GuardStrictExpansionsPass; }
