// The wavesel-guard-accuracy pass. Where !fpmath allows any error, amdgpu-codegenprepare may choose
// a sequence with a greater one, or one for another type. This takes the permission away there.
// It also gives a reciprocal root the root's promises about infinities and the signs of zeros.

#include "guards/ir/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Pass.h"

using namespace llvm;
using namespace PatternMatch;

namespace {

/// The error of a product with a reciprocal that is one ULP off.
constexpr float QuotientUlps = 2.5;

bool isMisread(Instruction &I) {
  // Before gfx8 it gets the sequence for a float.
  if (match(&I, m_Sqrt(m_Value())))
    return I.getType()->getScalarType()->isHalfTy();
  return I.getOpcode() == Instruction::FDiv &&
         cast<FPMathOperator>(I).getFPAccuracy() < QuotientUlps &&
         !match(I.getOperand(0), m_CombineOr(m_FPOne(), m_SpecificFP(-1)));
}

bool dropRootsPromises(Instruction &I) {
  if (!match(&I, m_FDiv(m_Constant(), m_OneUse(m_Sqrt(m_Value())))))
    return false;
  auto &Root = *cast<Instruction>(I.getOperand(1));
  const FastMathFlags Before = Root.getFastMathFlags();
  Root.setHasNoInfs(Root.hasNoInfs() && I.hasNoInfs());
  Root.setHasNoSignedZeros(Root.hasNoSignedZeros() && I.hasNoSignedZeros());
  return Root.getFastMathFlags() != Before;
}

struct GuardAccuracyPass : FunctionPass {
  static char ID;
  GuardAccuracyPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesAll(); }

  bool runOnFunction(Function &F) override {
    bool Changed = false;
    for (Instruction &I : instructions(F)) {
      Changed |= dropRootsPromises(I);
      if (I.hasMetadata(LLVMContext::MD_fpmath) && isMisread(I)) {
        I.setMetadata(LLVMContext::MD_fpmath, nullptr);
        Changed = true;
      }
    }
    return Changed;
  }
};

char GuardAccuracyPass::ID;
RegisterPass<GuardAccuracyPass> Registration("wavesel-guard-accuracy", "wavesel accuracy guard");

} // namespace

Pass *wavesel::createGuardAccuracyPass() { return new GuardAccuracyPass; }
