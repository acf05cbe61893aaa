// The GPU's instructions round as the MODE register says, so a constrained operation is the plain
// one, kept in its place.

#include "legalizer/ir/Constrained.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace {

/// What a constrained intrinsic stands for: an instruction, or else an intrinsic.
struct Plain {
  unsigned Opcode = 0;
  Intrinsic::ID ID = Intrinsic::not_intrinsic;
};

Plain plainOf(const ConstrainedFPIntrinsic &Call) {
  // As two operations it would have no fence between them.
  if (Call.getIntrinsicID() == Intrinsic::experimental_constrained_fmuladd)
    return {0, Intrinsic::fma};
  switch (Call.getIntrinsicID()) {
#define INSTRUCTION(Name, Arguments, Rounds, Constrained)                                          \
  case Intrinsic::Constrained:                                                                     \
    return {Instruction::Name};
#define FUNCTION(Name, Arguments, Rounds, Constrained)                                             \
  case Intrinsic::Constrained:                                                                     \
    return {0, Intrinsic::Name};
#include "llvm/IR/ConstrainedOps.def"
  default:
    return {};
  }
}

/// The sequences for division, functions, bfloats and the widest integers are right only when
/// rounding to nearest.
bool isExact(const ConstrainedFPIntrinsic &Call, Plain P) {
  if (!Intrinsic::hasConstrainedFPRoundingModeOperand(Call.getIntrinsicID()) ||
      Call.getRoundingMode() == RoundingMode::NearestTiesToEven)
    return true;
  if (Call.getType()->getScalarType()->isBFloatTy())
    return false;
  // These have no fence, so a constant would be folded.
  if (is_contained({Instruction::SIToFP, Instruction::UIToFP}, P.Opcode) &&
      Call.getArgOperand(0)->getType()->getScalarSizeInBits() > 64)
    return false;
  if (P.Opcode == Instruction::SIToFP)
    return Call.getArgOperand(0)->getType()->getScalarSizeInBits() <= 32 ||
           Call.getType()->getScalarType()->isDoubleTy();
  if (P.ID == Intrinsic::sqrt)
    return Call.getType()->getScalarType()->isHalfTy();
  return P.Opcode ? P.Opcode != Instruction::FDiv
                  : is_contained(
                        {Intrinsic::fma, Intrinsic::ldexp, Intrinsic::exp2, Intrinsic::log2}, P.ID);
}

/// A fence takes only floats. Integers of other sizes pass as they are.
Value *fenced(IRBuilder<> &B, Value *V) {
  Type *Ty = V->getType();
  if (Ty->isFPOrFPVectorTy())
    return B.CreateArithmeticFence(V, Ty);
  for (Type *Float : {B.getHalfTy(), B.getFloatTy(), B.getDoubleTy()})
    if (Float->getScalarSizeInBits() == Ty->getScalarSizeInBits()) {
      Type *Same = Ty->getWithNewType(Float);
      return B.CreateBitCast(B.CreateArithmeticFence(B.CreateBitCast(V, Same), Same), Ty);
    }
  return V;
}

/// A change of sign is the same in every mode, and below the fence it is a free modifier.
Value *fencedSource(IRBuilder<> &B, Value *V) {
  using namespace PatternMatch;
  const bool Negates = isa<UnaryOperator>(V);
  V = Negates ? cast<UnaryOperator>(V)->getOperand(0) : V;
  V = match(V, m_FAbs(m_Value(V))) ? B.CreateUnaryIntrinsic(Intrinsic::fabs, fenced(B, V))
                                   : fenced(B, V);
  return Negates ? B.CreateFNeg(V) : V;
}

/// A double becomes a half by way of a float. Were that flushed, it could not round away from zero.
Value *raisedIfTiny(IRBuilder<> &B, Value *X) {
  Constant *Least = ConstantFP::get(X->getType(), 0x1p-100);
  Value *IsSmall = B.CreateFCmpOLT(B.CreateUnaryIntrinsic(Intrinsic::fabs, X), Least);
  Value *IsTiny = B.CreateAnd(IsSmall, B.CreateFCmpONE(X, ConstantFP::getZero(X->getType())));
  return B.CreateSelect(IsTiny, B.CreateCopySign(Least, X), X);
}

Value *sourceOf(IRBuilder<> &B, ConstrainedFPIntrinsic &Call, unsigned Index, Plain P) {
  Value *V = Call.getArgOperand(Index);
  const unsigned Bits = V->getType()->getScalarSizeInBits();
  if (P.Opcode == Instruction::FPTrunc && Bits == 64 &&
      Call.getType()->getScalarType()->isHalfTy() &&
      Call.getFunction()->getDenormalMode(APFloat::IEEEsingle()) != DenormalMode::getIEEE())
    return raisedIfTiny(B, V);
  // An integer that may be rounded gets a size that has a fence.
  const bool Signed = P.Opcode == Instruction::SIToFP;
  if ((!Signed && P.Opcode != Instruction::UIToFP) || Bits > 64)
    return V;
  return B.CreateIntCast(V, V->getType()->getWithNewBitWidth(PowerOf2Ceil(Bits)), Signed);
}

Value *relaxed(ConstrainedFPIntrinsic &Call, Plain P) {
  IRBuilder<> B(&Call);
  SmallVector<Value *, 3> Sources;
  for (unsigned I = 0; I < Call.getNonMetadataArgCount(); ++I)
    Sources.push_back(fencedSource(B, sourceOf(B, Call, I, P)));
  if (const auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&Call))
    return B.CreateFCmp(Compare->getPredicate(), Sources[0], Sources[1]);
  if (Instruction::isCast(P.Opcode))
    return fenced(B, B.CreateCast(Instruction::CastOps(P.Opcode), Sources[0], Call.getType()));
  return fenced(B, P.Opcode ? B.CreateNAryOp(P.Opcode, Sources)
                            : B.CreateIntrinsic(Call.getType(), P.ID, Sources));
}

} // namespace

bool wavesel::relaxConstrained(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<ConstrainedFPIntrinsic>(&I); Call && isExact(*Call, plainOf(*Call))) {
      Value *Result = relaxed(*Call, plainOf(*Call));
      // It may be there only for the exceptions that it raises.
      if (Call->use_empty() && Call->getExceptionBehavior() == fp::ebStrict)
        IRBuilder<>(Call).CreateIntrinsic(Intrinsic::fake_use, {}, Result);
      Call->replaceAllUsesWith(Result);
      Call->eraseFromParent();
      Changed = true;
    }
  return Changed;
}
