// The wavesel-generic-intrinsics pass: spells out, as plain IR, the target-independent intrinsics
// that only the DAG knows how to expand. It runs early, so that LLVM expands the wide divisions.

#include "legalizer/Passes.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

unsigned lengthOf(const Value *V) { return cast<FixedVectorType>(V->getType())->getNumElements(); }

/// Rounds down, as the DAG does.
Value *quotient(IRBuilder<> &B, Value *X, Value *Y, bool Signed) {
  if (!Signed)
    return B.CreateUDiv(X, Y);
  Value *Truncated = B.CreateSDiv(X, Y);
  Value *IsInexact = B.CreateICmpNE(B.CreateMul(Truncated, Y), X);
  Value *IsTooLarge = B.CreateAnd(IsInexact, B.CreateIsNeg(B.CreateXor(X, Y)));
  return B.CreateSub(Truncated, B.CreateZExt(IsTooLarge, X->getType()));
}

enum FixedPointTrait : uint8_t { IsSigned = 1, Divides = 2, Saturates = 4 };

/// At twice the width nothing overflows.
template <unsigned Traits> Value *fixedPoint(IRBuilder<> &B, IntrinsicInst &Call) {
  constexpr bool Signed = Traits & IsSigned;
  const unsigned Bits = Call.getType()->getScalarSizeInBits();
  Type *Wide = Call.getType()->getWithNewBitWidth(2 * Bits);
  Value *X = B.CreateIntCast(B.CreateFreeze(Call.getArgOperand(0)), Wide, Signed);
  Value *Y = B.CreateIntCast(Call.getArgOperand(1), Wide, Signed);
  const uint64_t Scale = cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue();
  Value *Result = Traits & Divides ? quotient(B, B.CreateShl(X, Scale), Y, Signed)
                  : Signed         ? B.CreateAShr(B.CreateMul(X, Y), Scale)
                                   : B.CreateLShr(B.CreateMul(X, Y), Scale);
  auto Bound = [&](Intrinsic::ID ID, const APInt &Limit) {
    Result = B.CreateBinaryIntrinsic(ID, Result, ConstantInt::get(Wide, Limit));
  };
  if ((Traits & Saturates) && Signed) {
    Bound(Intrinsic::smin, APInt::getSignedMaxValue(Bits).sext(2 * Bits));
    Bound(Intrinsic::smax, APInt::getSignedMinValue(Bits).sext(2 * Bits));
  } else if (Traits & Saturates) {
    Bound(Intrinsic::umin, APInt::getMaxValue(Bits).zext(2 * Bits));
  }
  return B.CreateTrunc(Result, Call.getType());
}

Value *carrylessProduct(IRBuilder<> &B, IntrinsicInst &Call) {
  Type *Ty = Call.getType();
  const unsigned Bits = Ty->getScalarSizeInBits();
  Value *X = B.CreateFreeze(Call.getArgOperand(0)), *Sum = Constant::getNullValue(Ty);
  for (unsigned I = 0; I < Bits; ++I) {
    Value *IsSet = B.CreateIsNotNull(B.CreateAnd(Call.getArgOperand(1), APInt::getOneBitSet(Bits, I)));
    Sum = B.CreateXor(Sum, B.CreateAnd(B.CreateShl(X, I), B.CreateSExt(IsSet, Ty)));
  }
  return Sum;
}

/// Rounds to nearest, then steps to the neighbour if that went the wrong way.
Value *directedTruncation(IRBuilder<> &B, IntrinsicInst &Call) {
  const Metadata *Name = cast<MetadataAsValue>(Call.getArgOperand(1))->getMetadata();
  const std::optional<RoundingMode> Mode =
      convertStrToRoundingMode(cast<MDString>(Name)->getString());
  if (Mode == RoundingMode::NearestTiesToAway)
    return nullptr;
  Type *Ty = Call.getType(), *Int = Ty->getWithNewType(B.getIntNTy(Ty->getScalarSizeInBits()));
  Value *X = Call.getArgOperand(0), *Nearest = B.CreateFPTrunc(X, Ty);
  if (Mode == RoundingMode::NearestTiesToEven)
    return Nearest;
  Value *Bits = B.CreateBitCast(Nearest, Int), *Back = B.CreateFPExt(Nearest, X->getType());
  Value *IsLarger = B.CreateFCmpOGT(B.CreateUnaryIntrinsic(Intrinsic::fabs, Back),
                                    B.CreateUnaryIntrinsic(Intrinsic::fabs, X));
  Value *IsWrong = Mode == RoundingMode::TowardPositive   ? B.CreateFCmpOLT(Back, X)
                   : Mode == RoundingMode::TowardNegative ? B.CreateFCmpOGT(Back, X)
                                                          : IsLarger;
  Value *Step = B.CreateOr(B.CreateSExt(IsLarger, Int), 1);
  return B.CreateBitCast(B.CreateSelect(IsWrong, B.CreateAdd(Bits, Step), Bits), Ty);
}

Value *reversed(IRBuilder<> &B, IntrinsicInst &Call) {
  return B.CreateVectorReverse(Call.getArgOperand(0));
}

Value *spliced(IRBuilder<> &B, IntrinsicInst &Call) {
  const auto *Offset = dyn_cast<ConstantInt>(Call.getArgOperand(2));
  const unsigned Length = lengthOf(&Call);
  if (!Offset || Offset->getZExtValue() > Length)
    return nullptr;
  const unsigned First = Call.getIntrinsicID() == Intrinsic::vector_splice_left
                             ? Offset->getZExtValue()
                             : Length - Offset->getZExtValue();
  return B.CreateShuffleVector(Call.getArgOperand(0), Call.getArgOperand(1),
                               createSequentialMask(First, Length, 0));
}

Value *steps(IRBuilder<> &B, IntrinsicInst &Call) { return B.CreateStepVector(Call.getType()); }

Value *activeElements(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *Base = B.CreateVectorSplat(lengthOf(&Call), Call.getArgOperand(0));
  Value *Indices =
      B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Base, B.CreateStepVector(Base->getType()));
  return B.CreateICmpULT(Indices, B.CreateVectorSplat(lengthOf(&Call), Call.getArgOperand(1)));
}

Value *trailingZeroElements(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *IsSet = B.CreateIsNotNull(Call.getArgOperand(0));
  Value *Bits = B.CreateBitCast(IsSet, B.getIntNTy(lengthOf(IsSet)));
  return B.CreateZExtOrTrunc(B.CreateBinaryIntrinsic(Intrinsic::cttz, Bits, B.getFalse()),
                             Call.getType());
}

Value *compressed(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *Result = Call.getArgOperand(2), *Next = B.getInt32(0);
  for (unsigned I = 0; I < lengthOf(&Call); ++I) {
    Value *IsTaken = B.CreateFreeze(B.CreateExtractElement(Call.getArgOperand(1), I));
    Value *Element = B.CreateExtractElement(Call.getArgOperand(0), I);
    Result = B.CreateSelect(IsTaken, B.CreateInsertElement(Result, Element, Next), Result);
    Next = B.CreateAdd(Next, B.CreateZExt(IsTaken, Next->getType()));
  }
  return Result;
}

Value *trap(IRBuilder<> &B, IntrinsicInst &) { return B.CreateIntrinsic(Intrinsic::trap, {}); }

/// Null stands for an address that is not known.
Value *unknownAddress(IRBuilder<> &, IntrinsicInst &Call) {
  return Constant::getNullValue(Call.getType());
}

/// Returns null to leave the call alone.
using Expansion = Value *(*)(IRBuilder<> &, IntrinsicInst &);

constexpr std::pair<Intrinsic::ID, Expansion> Expansions[] = {
    {Intrinsic::umul_fix, fixedPoint<0>},
    {Intrinsic::smul_fix, fixedPoint<IsSigned>},
    {Intrinsic::udiv_fix, fixedPoint<Divides>},
    {Intrinsic::sdiv_fix, fixedPoint<IsSigned | Divides>},
    {Intrinsic::umul_fix_sat, fixedPoint<Saturates>},
    {Intrinsic::smul_fix_sat, fixedPoint<IsSigned | Saturates>},
    {Intrinsic::udiv_fix_sat, fixedPoint<Divides | Saturates>},
    {Intrinsic::sdiv_fix_sat, fixedPoint<IsSigned | Divides | Saturates>},
    {Intrinsic::clmul, carrylessProduct},
    {Intrinsic::fptrunc_round, directedTruncation},
    {Intrinsic::vector_reverse, reversed},
    {Intrinsic::vector_splice_left, spliced},
    {Intrinsic::vector_splice_right, spliced},
    {Intrinsic::stepvector, steps},
    {Intrinsic::get_active_lane_mask, activeElements},
    {Intrinsic::experimental_cttz_elts, trailingZeroElements},
    {Intrinsic::experimental_vector_compress, compressed},
    {Intrinsic::ubsantrap, trap},
    {Intrinsic::frameaddress, unknownAddress},
};

Value *expanded(IntrinsicInst &Call) {
  auto IsScalable = [](const Value *V) { return V->getType()->isScalableTy(); };
  for (const auto &[ID, Expand] : Expansions)
    if (ID == Call.getIntrinsicID() && !IsScalable(&Call) && none_of(Call.args(), IsScalable)) {
      IRBuilder<> B(&Call);
      return Expand(B, Call);
    }
  return nullptr;
}

struct GenericIntrinsicsPass : FunctionPass {
  static char ID;
  GenericIntrinsicsPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesCFG(); }

  bool runOnFunction(Function &F) override {
    bool Changed = false;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<IntrinsicInst>(&I);
      if (Value *Result = Call ? expanded(*Call) : nullptr) {
        Call->replaceAllUsesWith(Result);
        Call->eraseFromParent();
        Changed = true;
      }
    }
    return Changed;
  }
};

char GenericIntrinsicsPass::ID;
RegisterPass<GenericIntrinsicsPass> Registration("wavesel-generic-intrinsics",
                                                 "wavesel expansion of generic intrinsics");

} // namespace

Pass *wavesel::createGenericIntrinsicsPass() { return new GenericIntrinsicsPass; }
