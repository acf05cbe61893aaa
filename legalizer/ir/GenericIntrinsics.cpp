// The target-independent intrinsics that only the DAG knows how to expand, as plain IR.

#include "legalizer/ir/GenericIntrinsics.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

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
  // From the top bit down, so that the steps form one chain and keep few registers busy.
  for (const unsigned I : reverse(seq(Bits))) {
    Value *IsSet =
        B.CreateIsNotNull(B.CreateAnd(Call.getArgOperand(1), APInt::getOneBitSet(Bits, I)));
    Value *Doubled = I + 1 < Bits ? B.CreateShl(Sum, 1) : Sum;
    Sum = B.CreateSelect(IsSet, B.CreateXor(Doubled, X), Doubled);
  }
  return Sum;
}

/// One instruction rounds a float towards zero, from where the other directions are a step
/// outwards.
Value *choppedToHalf(IRBuilder<> &B, Value *X, RoundingMode Mode) {
  Value *Pair = B.CreateIntrinsic(Intrinsic::amdgcn_cvt_pkrtz, {X, X});
  Value *Chopped = B.CreateExtractElement(Pair, uint64_t(0));
  if (Mode == RoundingMode::TowardZero)
    return Chopped;
  Value *Back = B.CreateFPExt(Chopped, X->getType());
  Value *IsShort = B.CreateFCmp(
      Mode == RoundingMode::TowardPositive ? CmpInst::FCMP_OLT : CmpInst::FCMP_OGT, Back, X);
  Value *Bits = B.CreateBitCast(Chopped, B.getInt16Ty());
  return B.CreateBitCast(B.CreateAdd(Bits, B.CreateZExt(IsShort, B.getInt16Ty())), B.getHalfTy());
}

/// A `strictfp` function may run in another mode.
Value *nearestTruncation(IRBuilder<> &B, Value *X, Type *Ty) {
  if (!B.GetInsertBlock()->getParent()->hasFnAttribute(Attribute::StrictFP))
    return B.CreateFPTrunc(X, Ty);
  B.setIsFPConstrained(true);
  B.setDefaultConstrainedRounding(RoundingMode::NearestTiesToEven);
  B.setDefaultConstrainedExcept(fp::ebIgnore);
  Value *Mode = B.CreateIntrinsic(Intrinsic::get_rounding, {});
  B.CreateIntrinsic(Intrinsic::set_rounding, {}, B.getInt32(1));
  Value *Nearest = B.CreateFPTrunc(X, Ty);
  B.CreateIntrinsic(Intrinsic::set_rounding, {}, Mode);
  return Nearest;
}

/// Rounds to nearest, then steps to the neighbour if that went the wrong way.
Value *directedTruncation(IRBuilder<> &B, IntrinsicInst &Call) {
  const Metadata *Name = cast<MetadataAsValue>(Call.getArgOperand(1))->getMetadata();
  const std::optional<RoundingMode> Mode =
      convertStrToRoundingMode(cast<MDString>(Name)->getString());
  if (Mode == RoundingMode::NearestTiesToAway)
    return nullptr;
  Type *Ty = Call.getType(), *Int = Ty->getWithNewType(B.getIntNTy(Ty->getScalarSizeInBits()));
  Value *X = Call.getArgOperand(0);
  if (Mode == RoundingMode::NearestTiesToEven)
    return nearestTruncation(B, X, Ty);
  if (Mode && X->getType()->getScalarType()->isFloatTy() && Ty->getScalarType()->isHalfTy()) {
    if (!Ty->isVectorTy())
      return choppedToHalf(B, X, *Mode);
    Value *All = PoisonValue::get(Ty);
    for (unsigned I = 0; I < lengthOf(X); ++I)
      All = B.CreateInsertElement(All, choppedToHalf(B, B.CreateExtractElement(X, I), *Mode), I);
    return All;
  }
  Value *Nearest = B.CreateFPTrunc(X, Ty);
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

Value *interleaved(IRBuilder<> &B, IntrinsicInst &Call) {
  return B.CreateShuffleVector(
      concatenateVectors(B, SmallVector<Value *>(Call.args())),
      createInterleaveMask(lengthOf(Call.getArgOperand(0)), Call.arg_size()));
}

Value *deinterleaved(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *Whole = Call.getArgOperand(0), *Result = PoisonValue::get(Call.getType());
  const unsigned Ways = Call.getType()->getStructNumElements();
  for (unsigned I = 0; I < Ways; ++I)
    Result = B.CreateInsertValue(
        Result, B.CreateShuffleVector(Whole, createStrideMask(I, Ways, lengthOf(Whole) / Ways)), I);
  return Result;
}

Value *slice(IRBuilder<> &B, Value *Whole, unsigned First, unsigned Length) {
  return B.CreateShuffleVector(Whole, createSequentialMask(First, Length, 0));
}

unsigned immediateAt(const IntrinsicInst &Call, unsigned Index) {
  return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
}

Value *extracted(IRBuilder<> &B, IntrinsicInst &Call) {
  return slice(B, Call.getArgOperand(0), immediateAt(Call, 1), lengthOf(&Call));
}

Value *inserted(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *Result = Call.getArgOperand(0), *Part = Call.getArgOperand(1);
  for (unsigned I = 0; I < lengthOf(Part); ++I)
    Result =
        B.CreateInsertElement(Result, B.CreateExtractElement(Part, I), immediateAt(Call, 2) + I);
  return Result;
}

Value *partialSums(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *Sum = Call.getArgOperand(0), *Terms = Call.getArgOperand(1);
  const auto Add = Sum->getType()->isFPOrFPVectorTy() ? Instruction::FAdd : Instruction::Add;
  for (unsigned First = 0; First < lengthOf(Terms); First += lengthOf(Sum))
    Sum = B.CreateBinOp(Add, Sum, slice(B, Terms, First, lengthOf(Sum)));
  return Sum;
}

Value *matches(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *Found = Constant::getNullValue(Call.getType()), *Needles = Call.getArgOperand(1);
  for (unsigned I = 0; I < lengthOf(Needles); ++I) {
    Value *Needle = B.CreateVectorSplat(lengthOf(&Call), B.CreateExtractElement(Needles, I));
    Found = B.CreateOr(B.CreateICmpEQ(Call.getArgOperand(0), Needle), Found);
  }
  return B.CreateLogicalAnd(Call.getArgOperand(2), Found);
}

Value *lastActive(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *Result = Call.getArgOperand(2), *Mask = Call.getArgOperand(1);
  for (unsigned I = 0; I < lengthOf(Mask); ++I) {
    Value *Element = B.CreateExtractElement(Call.getArgOperand(0), I);
    Result = B.CreateSelect(B.CreateExtractElement(Mask, I), Element, Result);
  }
  return Result;
}

/// The elements that lie before the other pointer; all of them if the two cannot conflict.
Value *independentElements(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *First = B.CreatePtrToInt(Call.getArgOperand(0), B.getInt64Ty());
  Value *Distance = B.CreateSub(B.CreatePtrToInt(Call.getArgOperand(1), B.getInt64Ty()), First);
  if (Call.getIntrinsicID() == Intrinsic::loop_dependence_raw_mask)
    Distance = B.CreateBinaryIntrinsic(Intrinsic::abs, Distance, B.getFalse());
  Value *Count =
      B.CreateVectorSplat(lengthOf(&Call), B.CreateSDiv(Distance, Call.getArgOperand(2)));
  Value *IsBefore = B.CreateICmpSLT(B.CreateStepVector(Count->getType()), Count);
  return B.CreateOr(IsBefore, B.CreateICmpSLE(Count, Constant::getNullValue(Count->getType())));
}

Value *vectorLength(IRBuilder<> &B, IntrinsicInst &Call) {
  if (immediateAt(Call, 2))
    return nullptr;
  Value *Left = Call.getArgOperand(0);
  Left = B.CreateZExt(Left, B.getIntNTy(std::max(32U, Left->getType()->getIntegerBitWidth())));
  Value *Most = ConstantInt::get(Left->getType(), immediateAt(Call, 1));
  return B.CreateTrunc(B.CreateBinaryIntrinsic(Intrinsic::umin, Left, Most), Call.getType());
}

Value *steps(IRBuilder<> &B, IntrinsicInst &Call) { return B.CreateStepVector(Call.getType()); }

Value *activeElements(IRBuilder<> &B, IntrinsicInst &Call) {
  // The type must hold the number of each element.
  const unsigned Bits = Call.getArgOperand(0)->getType()->getIntegerBitWidth();
  Type *Ty = B.getIntNTy(isUIntN(Bits, lengthOf(&Call) - 1) ? Bits : 32);
  auto Splat = [&](unsigned I) {
    return B.CreateVectorSplat(lengthOf(&Call), B.CreateZExt(Call.getArgOperand(I), Ty));
  };
  Value *Base = Splat(0);
  Value *Indices =
      B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, Base, B.CreateStepVector(Base->getType()));
  return B.CreateICmpULT(Indices, Splat(1));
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

/// Elements that are switched off are poison, so they may as well be computed.
template <Intrinsic::ID Plain> Value *unpredicated(IRBuilder<> &B, IntrinsicInst &Call) {
  return B.CreateBinaryIntrinsic(Plain, Call.getArgOperand(0), Call.getArgOperand(1), &Call);
}

Value *strided(IRBuilder<> &B, IntrinsicInst &Call) {
  const auto &Access = cast<VPIntrinsic>(Call);
  const bool IsLoad = !Call.getType()->isVoidTy();
  Type *Ty = IsLoad ? Call.getType() : Call.getArgOperand(0)->getType();
  Value *Mask = Access.getMaskParam(), *Base = Access.getMemoryPointerParam();
  Value *Indices = B.CreateStepVector(Ty->getWithNewType(B.getInt64Ty()));
  auto Splat = [&](Value *V, bool Signed) {
    return B.CreateVectorSplat(lengthOf(Mask), B.CreateIntCast(V, B.getInt64Ty(), Signed));
  };
  Value *Addresses =
      B.CreatePtrAdd(Base, B.CreateMul(Indices, Splat(Call.getArgOperand(IsLoad ? 1 : 2), true)));
  Mask = B.CreateLogicalAnd(B.CreateICmpULT(Indices, Splat(Access.getVectorLengthParam(), false)),
                            Mask);
  return IsLoad ? B.CreateMaskedGather(Ty, Addresses, Align(1), Mask)
                : B.CreateMaskedScatter(Call.getArgOperand(0), Addresses, Align(1), Mask);
}

/// The target knows this form only between flat pointers and those of a segment.
Value *plainCast(IRBuilder<> &B, IntrinsicInst &Call) {
  const auto [Low, High] =
      std::minmax({Call.getType()->getPointerAddressSpace(),
                   Call.getArgOperand(0)->getType()->getPointerAddressSpace()});
  if (Low == AMDGPUAS::FLAT_ADDRESS &&
      (High == AMDGPUAS::LOCAL_ADDRESS || High == AMDGPUAS::PRIVATE_ADDRESS))
    return nullptr;
  return B.CreateAddrSpaceCast(Call.getArgOperand(0), Call.getType());
}

Value *trap(IRBuilder<> &B, IntrinsicInst &) { return B.CreateIntrinsic(Intrinsic::trap, {}); }

Value *stackTop(IRBuilder<> &B, IntrinsicInst &Call) {
  return B.CreatePointerBitCastOrAddrSpaceCast(B.CreateStackSave(), Call.getType());
}

Value *zero(IRBuilder<> &, IntrinsicInst &Call) { return Constant::getNullValue(Call.getType()); }
Value *yes(IRBuilder<> &B, IntrinsicInst &) { return B.getTrue(); }
Value *nothing(IRBuilder<> &B, IntrinsicInst &) {
  return B.CreateIntrinsic(Intrinsic::donothing, {});
}
/// A guard that may fail would have to deoptimize, which is refused.
Value *passedGuard(IRBuilder<> &B, IntrinsicInst &Call) {
  return Call.getArgOperand(0) == B.getTrue() ? nothing(B, Call) : nullptr;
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
    {Intrinsic::vp_copysign, unpredicated<Intrinsic::copysign>},
    {Intrinsic::vp_minimum, unpredicated<Intrinsic::minimum>},
    {Intrinsic::vp_maximum, unpredicated<Intrinsic::maximum>},
    {Intrinsic::experimental_vp_strided_load, strided},
    {Intrinsic::experimental_vp_strided_store, strided},
    {Intrinsic::amdgcn_addrspacecast_nonnull, plainCast},
    {Intrinsic::ubsantrap, trap},
    {Intrinsic::vector_extract, extracted},
    {Intrinsic::vector_insert, inserted},
    {Intrinsic::vector_partial_reduce_add, partialSums},
    {Intrinsic::vector_partial_reduce_fadd, partialSums},
    {Intrinsic::experimental_vector_match, matches},
    {Intrinsic::experimental_vector_extract_last_active, lastActive},
    {Intrinsic::loop_dependence_raw_mask, independentElements},
    {Intrinsic::loop_dependence_war_mask, independentElements},
    {Intrinsic::experimental_get_vector_length, vectorLength},
    {Intrinsic::stackaddress, stackTop},
    // Null stands for an address that is not known.
    {Intrinsic::frameaddress, zero},
    {Intrinsic::get_dynamic_area_offset, zero},
    // The lean pipeline leaves out the passes that lower these.
    {Intrinsic::experimental_widenable_condition, yes},
    {Intrinsic::experimental_guard, passedGuard},
    {Intrinsic::pseudoprobe, nothing},
    {Intrinsic::codeview_annotation, nothing},
    {Intrinsic::eh_unwind_init, nothing},
    // Nothing unwinds on a GPU.
    {Intrinsic::eh_return_i32, nothing},
    {Intrinsic::eh_return_i64, nothing},
    {Intrinsic::eh_sjlj_callsite, nothing},
    {Intrinsic::eh_sjlj_functioncontext, nothing},
    {Intrinsic::eh_sjlj_longjmp, nothing},
    {Intrinsic::eh_sjlj_setjmp, zero},
    {Intrinsic::seh_scope_begin, nothing},
    {Intrinsic::seh_scope_end, nothing},
    {Intrinsic::seh_try_begin, nothing},
    {Intrinsic::seh_try_end, nothing},
    {Intrinsic::xray_customevent, nothing},
    {Intrinsic::xray_typedevent, nothing},
};

Expansion expansionOf(Intrinsic::ID Wanted) {
  if (getInterleaveIntrinsicFactor(Wanted))
    return interleaved;
  if (getDeinterleaveIntrinsicFactor(Wanted))
    return deinterleaved;
  const auto *Row = find_if(Expansions, [&](const auto &R) { return R.first == Wanted; });
  return Row == std::end(Expansions) ? nullptr : Row->second;
}

} // namespace

bool wavesel::expandIntrinsic(IntrinsicInst &Call) {
  auto IsScalable = [](const Value *V) { return V->getType()->isScalableTy(); };
  const Expansion Expand = expansionOf(Call.getIntrinsicID());
  if (!Expand || IsScalable(&Call) || any_of(Call.args(), IsScalable))
    return false;
  IRBuilder<> B(&Call);
  Value *Result = Expand(B, Call);
  if (Result) {
    Call.replaceAllUsesWith(Result);
    Call.eraseFromParent();
  }
  return Result;
}
