// bfloat arithmetic and conversions, on IR. A bfloat is the high half of a float, which has bits
// enough that rounding a sum, product, quotient or root twice equals rounding it once.

#include "legalizer/ir/Bfloat.h"

#include "llvm/Analysis/TargetFolder.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace wavesel;

namespace {

/// What a float result needs to become a bfloat.
enum class Rounding : uint8_t {
  Exact,
  /// A NaN is the default one or a source's, so its low half is zero and nothing carries out of it.
  PlainNaN,
  AnyNaN
};

/// Intrinsics that are computed in float, by whether the result needs rounding.
constexpr Intrinsic::ID ExactIntrinsics[] = {Intrinsic::minnum,
                                             Intrinsic::maxnum,
                                             Intrinsic::minimum,
                                             Intrinsic::maximum,
                                             Intrinsic::minimumnum,
                                             Intrinsic::maximumnum,
                                             Intrinsic::canonicalize,
                                             Intrinsic::is_fpclass,
                                             Intrinsic::floor,
                                             Intrinsic::ceil,
                                             Intrinsic::trunc,
                                             Intrinsic::rint,
                                             Intrinsic::nearbyint,
                                             Intrinsic::round,
                                             Intrinsic::roundeven,
                                             Intrinsic::frexp,
                                             Intrinsic::modf,
                                             Intrinsic::lround,
                                             Intrinsic::llround,
                                             Intrinsic::lrint,
                                             Intrinsic::llrint,
                                             Intrinsic::fptosi_sat,
                                             Intrinsic::fptoui_sat,
                                             Intrinsic::vector_reduce_fmin,
                                             Intrinsic::vector_reduce_fmax,
                                             Intrinsic::vector_reduce_fminimum,
                                             Intrinsic::vector_reduce_fmaximum,
                                             Intrinsic::amdgcn_fcmp};
constexpr Intrinsic::ID RoundedIntrinsics[] = {
    Intrinsic::sqrt, Intrinsic::ldexp, Intrinsic::exp,   Intrinsic::exp2, Intrinsic::exp10,
    Intrinsic::log,  Intrinsic::log2,  Intrinsic::log10, Intrinsic::pow,  Intrinsic::powi,
    Intrinsic::sin,  Intrinsic::cos,   Intrinsic::sincos};

class Lowerer {
  Instruction &I;
  const bool GpuRounds;
  IRBuilder<TargetFolder> B;
  const FastMathFlags Flags = isa<FPMathOperator>(I) ? I.getFastMathFlags() : FastMathFlags();

  static Type *shaped(Value *V, Type *Element) { return V->getType()->getWithNewType(Element); }
  Value *as(Type *Element, Value *V) { return B.CreateBitCast(V, shaped(V, Element)); }
  Value *wordOf(Value *Float) { return as(B.getInt32Ty(), Float); }
  Value *abs(Value *V) { return B.CreateUnaryIntrinsic(Intrinsic::fabs, V); }

  Value *widen(Value *V, unsigned Reach = 16) {
    using namespace PatternMatch;
    // On the float, a change of sign is a free source modifier.
    Value *Inner = V;
    for (; Reach && isa<BitCastInst>(Inner) &&
           cast<BitCastInst>(Inner)->getSrcTy()->getScalarSizeInBits() == 16 &&
           cast<BitCastInst>(Inner)->getSrcTy()->isVectorTy() == V->getType()->isVectorTy();
         --Reach)
      Inner = cast<BitCastInst>(Inner)->getOperand(0);
    if (Reach && isa<UnaryOperator>(Inner))
      return B.CreateFNeg(widen(cast<UnaryOperator>(Inner)->getOperand(0), Reach - 1));
    if (Value *Source = nullptr; Reach && match(Inner, m_FAbs(m_Value(Source))))
      return abs(widen(Source, Reach - 1));
    Value *Word = B.CreateZExt(as(B.getInt16Ty(), V), shaped(V, B.getInt32Ty()));
    return as(B.getFloatTy(), B.CreateShl(Word, 16));
  }
  Value *source(unsigned Index) { return widen(I.getOperand(Index)); }

  Value *narrow(Value *Float, Rounding How) {
    if (How != Rounding::Exact && GpuRounds)
      return B.CreateFPTrunc(Float, shaped(Float, B.getBFloatTy()));
    Value *Word = wordOf(Float), *Result = Word;
    if (How != Rounding::Exact) {
      Value *IsOdd = B.CreateAnd(B.CreateLShr(Word, 16), 1);
      Result = B.CreateAdd(B.CreateAdd(IsOdd, Word), ConstantInt::get(Word->getType(), 0x7fff));
    }
    if (How == Rounding::AnyNaN && !Flags.noNaNs())
      Result = B.CreateSelect(B.CreateFCmpUNO(Float, Float), B.CreateOr(Word, 1 << 22), Result);
    Result = B.CreateTrunc(B.CreateLShr(Result, 16), shaped(Float, B.getInt16Ty()));
    return as(B.getBFloatTy(), Result);
  }

  /// Of the two floats around an inexact result, the odd one rounds as the result itself would.
  Value *toOdd(Value *Nearest, Value *IsTooLarge, Value *IsInexact) {
    Value *Word = wordOf(Nearest);
    Word = B.CreateSub(Word, B.CreateZExt(IsTooLarge, Word->getType()));
    return as(B.getFloatTy(), B.CreateOr(Word, B.CreateZExt(IsInexact, Word->getType())));
  }

  Value *truncate(Value *X) {
    if (X->getType()->getScalarType()->isFloatTy())
      return GpuRounds ? nullptr : narrow(X, Rounding::AnyNaN);
    Value *Near = B.CreateFPTrunc(X, shaped(X, B.getFloatTy()));
    if (!Flags.approxFunc()) {
      Value *Back = B.CreateFPExt(Near, X->getType()), *Size = abs(Back);
      Value *IsTooLarge = B.CreateFCmpOGT(Size, abs(X));
      Near = toOdd(Near, IsTooLarge, B.CreateFCmpONE(Back, X));
    }
    return narrow(Near, Rounding::AnyNaN);
  }

  /// Keeps 15 significant bits and folds the others into the last, so that the float is exact.
  Value *fromInteger(Value *X, bool Signed) {
    const DataLayout &DL = I.getDataLayout();
    const unsigned Bits = X->getType()->getScalarSizeInBits();
    if ((Signed ? ComputeMaxSignificantBits(X, DL) : computeKnownBits(X, DL).countMaxActiveBits()) >
        24) {
      Value *Size = Signed ? B.CreateXor(X, B.CreateAShr(X, Bits - 1)) : X;
      Value *Leading = B.CreateBinaryIntrinsic(Intrinsic::ctlz, B.CreateOr(Size, 1), B.getTrue());
      Value *Dropped = B.CreateLShr(
          ConstantInt::get(X->getType(), APInt::getLowBitsSet(Bits, Bits - 15)), Leading);
      X = B.CreateOr(X, B.CreateAdd(B.CreateAnd(X, Dropped), Dropped));
      X = B.CreateAnd(X, B.CreateNot(Dropped));
    }
    Type *Float = shaped(X, B.getFloatTy());
    return narrow(Signed ? B.CreateSIToFP(X, Float) : B.CreateUIToFP(X, Float), Rounding::PlainNaN);
  }

  /// The float lands on a false tie only if the product is the larger term. The product then
  /// differs from the float by an exact amount, which gives the error's sign.
  Value *fusedMultiplyAdd() {
    Value *X = source(0), *Y = source(1), *Z = source(2);
    auto Fma = [&](Value *Addend) {
      return B.CreateIntrinsic(Intrinsic::fma, X->getType(), {X, Y, Addend});
    };
    Value *Near = Fma(Z);
    if (Flags.approxFunc())
      return narrow(Near, Rounding::PlainNaN);
    Value *Error = B.CreateFAdd(Fma(B.CreateFNeg(Near)), Z);
    Value *Zero = Constant::getNullValue(X->getType()), *Sign = B.CreateAnd(wordOf(Near), 1U << 31);
    Value *Outward = as(B.getFloatTy(), B.CreateXor(wordOf(Error), Sign));
    Value *IsTooLarge = B.CreateFCmpOLT(Outward, Zero);
    return narrow(toOdd(Near, IsTooLarge, B.CreateFCmpONE(Error, Zero)), Rounding::PlainNaN);
  }

  Value *binary(unsigned Opcode, Value *X, Value *Y) {
    const bool IsExpanded = Opcode == Instruction::FDiv || Opcode == Instruction::FRem;
    X = widen(X);
    return narrow(B.CreateBinOpFMF(Instruction::BinaryOps(Opcode), X, widen(Y), Flags),
                  IsExpanded ? Rounding::AnyNaN : Rounding::PlainNaN);
  }

  Type *promoted(Type *Ty) {
    if (auto *Struct = dyn_cast<StructType>(Ty))
      return StructType::get(promoted(Struct->getElementType(0)),
                             promoted(Struct->getElementType(1)));
    return Ty->getScalarType()->isBFloatTy() ? Ty->getWithNewType(B.getFloatTy()) : Ty;
  }

  Value *inFloat(IntrinsicInst &Call, Rounding How) {
    SmallVector<Value *, 3> Args;
    for (Value *Arg : Call.args())
      Args.push_back(isBfloat(Arg) ? widen(Arg) : Arg);
    Value *Wide = B.CreateIntrinsic(promoted(I.getType()), Call.getIntrinsicID(), Args, Flags);
    auto Narrowed = [&](Value *V) { return V->getType()->isFPOrFPVectorTy() ? narrow(V, How) : V; };
    if (!I.getType()->isStructTy())
      return Narrowed(Wide);
    Value *Result = PoisonValue::get(I.getType());
    for (const unsigned Index : {0, 1})
      Result = B.CreateInsertValue(Result, Narrowed(B.CreateExtractValue(Wide, Index)), Index);
    return Result;
  }

  /// A half has its sign in the same place. The flags, which speak of bfloats, are dropped.
  Value *half(unsigned Index) { return as(B.getHalfTy(), I.getOperand(Index)); }

  Value *intrinsic(IntrinsicInst &Call) {
    switch (const Intrinsic::ID ID = Call.getIntrinsicID()) {
    case Intrinsic::fabs:
    case Intrinsic::arithmetic_fence:
      return as(B.getBFloatTy(), B.CreateUnaryIntrinsic(ID, half(0)));
    case Intrinsic::copysign: {
      Value *Size = B.CreateAnd(as(B.getInt16Ty(), I.getOperand(0)), 0x7fff);
      Value *Sign = B.CreateAnd(as(B.getInt16Ty(), I.getOperand(1)), 0x8000);
      return as(B.getBFloatTy(), B.CreateOr(Size, Sign));
    }
    case Intrinsic::fma:
      return fusedMultiplyAdd();
    case Intrinsic::fmuladd:
      return binary(Instruction::FAdd, binary(Instruction::FMul, I.getOperand(0), I.getOperand(1)),
                    I.getOperand(2));
    case Intrinsic::vector_reduce_fadd:
    case Intrinsic::vector_reduce_fmul: {
      // LLVM leaves those that may be reassociated, if their length is no power of two.
      const auto Step = ID == Intrinsic::vector_reduce_fadd ? Instruction::FAdd : Instruction::FMul;
      Value *Total = I.getOperand(0), *All = I.getOperand(1);
      for (const unsigned At : seq(cast<FixedVectorType>(All->getType())->getNumElements()))
        Total = binary(Step, Total, B.CreateExtractElement(All, At));
      return Total;
    }
    default:
      if (is_contained(ExactIntrinsics, ID))
        return inFloat(Call, Rounding::Exact);
      return is_contained(RoundedIntrinsics, ID) ? inFloat(Call, Rounding::AnyNaN) : nullptr;
    }
  }

public:
  Lowerer(Instruction &I, bool GpuRounds)
      : I(I), GpuRounds(GpuRounds), B(I.getContext(), TargetFolder(I.getDataLayout())) {
    B.SetInsertPoint(&I);
  }

  Value *run() {
    switch (I.getOpcode()) {
    case Instruction::FNeg:
      return as(B.getBFloatTy(), B.CreateFNeg(half(0)));
    case Instruction::FCmp: {
      Value *X = source(0);
      return B.CreateFCmpFMF(cast<FCmpInst>(I).getPredicate(), X, source(1), Flags);
    }
    case Instruction::FPExt:
      return promoted(I.getOperand(0)->getType()) == I.getType()
                 ? source(0)
                 : B.CreateFPExt(source(0), I.getType());
    case Instruction::FPToSI:
    case Instruction::FPToUI:
      return B.CreateCast(cast<CastInst>(I).getOpcode(), source(0), I.getType());
    case Instruction::FPTrunc:
      return truncate(I.getOperand(0));
    case Instruction::SIToFP:
    case Instruction::UIToFP:
      return fromInteger(I.getOperand(0), I.getOpcode() == Instruction::SIToFP);
    default:
      if (I.isBinaryOp())
        return binary(I.getOpcode(), I.getOperand(0), I.getOperand(1));
      return isa<IntrinsicInst>(I) ? intrinsic(cast<IntrinsicInst>(I)) : nullptr;
    }
  }
};

} // namespace

void wavesel::lowerBfloat(Instruction &I, bool GpuRounds) {
  if (Value *New = Lowerer(I, GpuRounds).run()) {
    I.replaceAllUsesWith(New);
    I.eraseFromParent();
  }
}
