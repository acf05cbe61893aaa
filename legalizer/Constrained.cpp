// The GPU's instructions round as the MODE register says, so a constrained operation is the plain
// one, kept in its place.

#include "legalizer/Constrained.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace {

/// What a constrained intrinsic stands for: an instruction, or else an intrinsic.
struct Plain {
  unsigned Opcode = 0;
  Intrinsic::ID ID = Intrinsic::not_intrinsic;
};

Plain plainOf(const ConstrainedFPIntrinsic &Call) {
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

/// Division and the functions are sequences that are right only when rounding to nearest.
bool isExact(const ConstrainedFPIntrinsic &Call, Plain P) {
  if (!Intrinsic::hasConstrainedFPRoundingModeOperand(Call.getIntrinsicID()) ||
      Call.getRoundingMode() == RoundingMode::NearestTiesToEven)
    return true;
  return P.Opcode ? P.Opcode != Instruction::FDiv
                  : is_contained({Intrinsic::fma, Intrinsic::fmuladd, Intrinsic::ldexp}, P.ID);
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

Value *relaxed(ConstrainedFPIntrinsic &Call, Plain P) {
  IRBuilder<> B(&Call);
  SmallVector<Value *, 3> Sources;
  for (unsigned I = 0; I < Call.getNonMetadataArgCount(); ++I)
    Sources.push_back(fenced(B, Call.getArgOperand(I)));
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
      Call->replaceAllUsesWith(relaxed(*Call, plainOf(*Call)));
      Call->eraseFromParent();
      Changed = true;
    }
  return Changed;
}
