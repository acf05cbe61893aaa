// The wavesel-guard-division pass. LLVM's amdgpu-codegenprepare divides narrow signed values in
// their own width, where the smallest one divided by -1 wraps although the real type has room for
// it; and up to 24 bits it divides in floats, which can round the quotient up. This runs before it,
// and mends both. It also says which lane reads of 64 bits fit in 32, since LLVM picks a division's
// width before wavesel sees it.

#include "gisel/KnownBits.h"
#include "guards/ir/Passes.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace {

bool usesWholeWave(const Function &F) {
  return F.getCallingConv() == CallingConv::AMDGPU_Gfx_WholeWave ||
         any_of(instructions(F), [](const Instruction &I) {
           const auto *Call = dyn_cast<IntrinsicInst>(&I);
           return Call && wavesel::isWholeWaveMarker(wavesel::intrinsicOp(Call->getIntrinsicID()));
         });
}

bool boundLaneRead(Value *V) {
  auto *Read = dyn_cast<IntrinsicInst>(V);
  if (!Read || !V->getType()->isIntegerTy(64) || Read->getRange() ||
      !is_contained({Intrinsic::amdgcn_readlane, Intrinsic::amdgcn_readfirstlane},
                    Read->getIntrinsicID()))
    return false;
  const Value *Source = Read->getArgOperand(0);
  const DataLayout &DL = Read->getDataLayout();
  const unsigned Active = computeKnownBits(Source, DL).countMaxActiveBits();
  const unsigned Signed = ComputeMaxSignificantBits(Source, DL);
  if ((Active > 32 && Signed > 32) || usesWholeWave(*Read->getFunction()))
    return false;
  Read->addRangeRetAttr(Active <= 32 ? ConstantRange::getFull(std::max(Active, 31U)).zeroExtend(64)
                                     : ConstantRange::getFull(32).signExtend(64));
  return true;
}

/// LLVM would narrow this one too, but then expand it as if the divisor were unknown.
bool narrowDivisionByConstant(Instruction &I) {
  const auto *Divisor = dyn_cast<ConstantInt>(I.getOperand(1));
  if (!Divisor || !I.getType()->isIntegerTy(64) || !Divisor->getValue().isIntN(31))
    return false;
  const bool Signed = I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  Value *X = I.getOperand(0);
  if ((Signed ? ComputeMaxSignificantBits(X, I.getDataLayout())
              : computeKnownBits(X, I.getDataLayout()).countMaxActiveBits()) > 32)
    return false;
  IRBuilder<> B(&I);
  Value *Narrow =
      B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), B.CreateTrunc(X, B.getInt32Ty()),
                    B.getInt32(Divisor->getZExtValue()));
  I.replaceAllUsesWith(B.CreateIntCast(Narrow, I.getType(), Signed));
  I.eraseFromParent();
  return true;
}

/// Steps back from a quotient that is one too large.
void correctOvershoot(Instruction &I) {
  IRBuilder<> B(&I);
  Type *Wide = I.getType()->getWithNewBitWidth(std::max(I.getType()->getScalarSizeInBits(), 32U));
  Value *X = B.CreateZExt(I.getOperand(0), Wide), *Y = B.CreateZExt(I.getOperand(1), Wide);
  Value *Quotient = B.CreateUDiv(X, Y), *Rest = B.CreateSub(X, B.CreateMul(Quotient, Y));
  Value *Step = B.CreateAShr(Rest, Wide->getScalarSizeInBits() - 1);
  Value *Result = I.getOpcode() == Instruction::UDiv ? B.CreateAdd(Quotient, Step)
                                                     : B.CreateAdd(Rest, B.CreateAnd(Step, Y));
  I.replaceAllUsesWith(B.CreateTrunc(Result, I.getType()));
  I.eraseFromParent();
}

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
    // LLVM divides in at least the width of a plain input, and only the bits above that go wrong.
    const auto *Cut = Division.hasOneUse() ? dyn_cast<TruncInst>(Division.user_back()) : nullptr;
    auto CoversCut = [&](const Value *V) {
      const auto *Extension = dyn_cast<SExtInst>(V);
      return Extension && isa<Argument, LoadInst>(Extension->getOperand(0)) &&
             ComputeMaxSignificantBits(V, F.getDataLayout(), &Assumptions, &Division) >=
                 Cut->getType()->getScalarSizeInBits();
    };
    if (Cut && any_of(Division.operands(), CoversCut))
      return false;
    return Division.getType()->getScalarSizeInBits() <= 64 &&
           all_of(Division.operands(), IsNarrowAndSigned);
  }

  /// With a reciprocal that is good to one ulp, floats are safe for a dividend of up to 22 bits.
  bool mayOvershoot(Instruction &Division) const {
    Function &F = *Division.getFunction();
    const unsigned Bits = Division.getType()->getScalarSizeInBits();
    if (!is_contained({Instruction::UDiv, Instruction::URem}, Division.getOpcode()) || Bits > 64 ||
        (Bits <= 32 && isa<Constant>(Division.getOperand(1))))
      return false;
    AssumptionCache &Assumptions = getAnalysis<AssumptionCacheTracker>().getAssumptionCache(F);
    auto Active = [&](unsigned Index) {
      return computeKnownBits(Division.getOperand(Index), F.getDataLayout(), &Assumptions,
                              &Division)
          .countMaxActiveBits();
    };
    const unsigned Dividend = Active(0);
    return Dividend > 22 && Dividend <= 24 && Active(1) <= 24;
  }

  bool runOnFunction(Function &F) override {
    bool Changed = false;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!I.isIntDivRem())
        continue;
      for (Value *Operand : I.operands())
        Changed |= boundLaneRead(Operand);
      if (narrowDivisionByConstant(I)) {
        Changed = true;
        continue;
      }
      if (mayOvershoot(I)) {
        correctOvershoot(I);
        Changed = true;
        continue;
      }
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
