// The wavesel-guard-fractions pass. amdgpu-codegenprepare turns `minnum(x - floor(x), nearly 1)`
// into v_fract once NaNs are ruled out. For an infinite x the minimum is the constant, but v_fract
// gives a NaN. LLVM only looks for the constant on the right.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/Analysis/FloatingPointPredicateUtils.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// Whether \p Arm is one that its select never chooses for an infinite \p X.
bool isFiniteArm(const Use &Arm, Value *X) {
  auto *Select = dyn_cast<SelectInst>(Arm.getUser());
  if (!Select)
    return false;
  const bool IsTrueArm = Arm.getOperandNo() == 1;
  if (auto *Test = dyn_cast<FCmpInst>(Select->getCondition())) {
    auto [Tested, IfTrue, IfFalse] = fcmpImpliesClass(Test->getPredicate(), *Test->getFunction(),
                                                      Test->getOperand(0), Test->getOperand(1));
    return Tested == X && !((IsTrueArm ? IfTrue : IfFalse) & fcInf);
  }
  uint64_t Classes;
  return match(Select->getCondition(),
               m_Intrinsic<Intrinsic::is_fpclass>(m_Specific(X), m_ConstantInt(Classes))) &&
         !((IsTrueArm ? Classes : ~Classes) & fcInf);
}

/// A library's `fract` replaces the result for a NaN, and then that for an infinity.
bool isUnusedIfInfinite(Value &Result, Value *X, unsigned Choices = 2) {
  return Choices && all_of(Result.uses(), [&](Use &U) {
           return isFiniteArm(U, X) || (isa<SelectInst, PHINode>(U.getUser()) &&
                                        isUnusedIfInfinite(*U.getUser(), X, Choices - 1));
         });
}

bool hideFraction(IntrinsicInst &Min) {
  Value *X;
  if (!is_contained({Intrinsic::minnum, Intrinsic::minimumnum}, Min.getIntrinsicID()) ||
      !isa<Constant>(Min.getArgOperand(1)) ||
      !match(Min.getArgOperand(0),
             m_FSub(m_Value(X), m_Intrinsic<Intrinsic::floor>(m_Deferred(X)))))
    return false;
  const auto &Difference = *cast<Instruction>(Min.getArgOperand(0));
  if (Min.hasNoNaNs() || Difference.hasNoNaNs() || Difference.hasNoInfs() ||
      isUnusedIfInfinite(Min, X) || isKnownNeverInfinity(X, Min.getDataLayout()))
    return false;
  Min.getArgOperandUse(0).swap(Min.getArgOperandUse(1));
  return true;
}

bool mend(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      Changed |= hideFraction(*Call);
  return Changed;
}

using GuardFractionsPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardFractionsPass> Registration("wavesel-guard-fractions", "wavesel fraction guard");

} // namespace

Pass *wavesel::createGuardFractionsPass() { return new GuardFractionsPass; }
