// One row for each kind of promise says who can make it, how, and when it is broken.

#include "test/oracle/fuzz/Promises.h"

#include "test/oracle/fuzz/Program.h"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace wavesel::oracle {
namespace {

using Inst = Instruction;
using Builder = IRBuilder<>;

constexpr StringLiteral DenormalMark = "denormals";

bool isFloat(const Value *V) { return V->getType()->isFPOrFPVectorTy(); }

bool isCallOf(const Inst &I, ArrayRef<Intrinsic::ID> Ids) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && is_contained(Ids, Call->getIntrinsicID());
}

Value *either(Builder &B, Value *X, Value *Y) {
  auto Any = [&](Value *Flags) {
    auto *Vector = dyn_cast<FixedVectorType>(Flags->getType());
    Value *Result = Vector ? B.getFalse() : Flags;
    for (uint64_t At = 0; Vector && At < Vector->getNumElements(); ++At)
      Result = B.CreateOr(Result, B.CreateExtractElement(Flags, At));
    return Result;
  };
  return B.CreateOr(Any(X), Any(Y));
}

template <bool Signed> Value *wraps(Builder &B, Inst &I) {
  Value *X = I.getOperand(0);
  if (isa<TruncInst>(I))
    return B.CreateICmpNE(B.CreateIntCast(&I, X->getType(), Signed), X);
  Value *Y = I.getOperand(1);
  if (I.isShift())
    return B.CreateICmpNE(Signed ? B.CreateAShr(&I, Y) : B.CreateLShr(&I, Y), X);
  auto Wide = [&](Value *V) { return B.CreateIntCast(V, V->getType()->getExtendedType(), Signed); };
  return B.CreateICmpNE(B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Wide(X), Wide(Y)),
                        Wide(&I));
}

Value *losesBits(Builder &B, Inst &I) {
  Value *Y = I.getOperand(1);
  return B.CreateICmpNE(I.isShift() ? B.CreateShl(&I, Y) : B.CreateMul(&I, Y), I.getOperand(0));
}

/// Zero for a count of bits, and the least number for an absolute value.
Value *meetsExcluded(Builder &B, Inst &I) {
  APInt Excluded(I.getType()->getScalarSizeInBits(), 0);
  Excluded.setBitVal(Excluded.getBitWidth() - 1, isCallOf(I, Intrinsic::abs));
  return B.CreateICmpEQ(I.getOperand(0), ConstantInt::get(I.getType(), Excluded));
}

/// Whether the result or an operand is in one of the classes.
template <FPClassTest Classes> Value *meets(Builder &B, Inst &I) {
  SmallVector<Value *> Values = {&I};
  if (!isa<PHINode>(I))
    append_range(Values, I.operands());
  Value *Result = B.getFalse();
  for (Value *V : make_filter_range(Values, isFloat))
    Result = either(B, Result, B.createIsFPClass(V, Classes));
  return Result;
}

/// Fusing changes nothing where the product is exact. A residual near the denormals may be lost.
Value *rounds(Builder &B, Inst &I) {
  if (I.getOpcode() != Inst::FMul)
    return B.getFalse();
  const fltSemantics &Format = I.getType()->getScalarType()->getFltSemantics();
  Value *X = I.getOperand(0), *Y = I.getOperand(1), *Zero = ConstantFP::getZero(I.getType());
  Constant *Small =
      ConstantFP::get(I.getType(), scalbn(APFloat::getSmallestNormalized(Format),
                                          static_cast<int>(APFloat::semanticsPrecision(Format)) + 1,
                                          APFloat::rmNearestTiesToEven));
  Value *IsSmall = B.CreateFCmpOLT(B.CreateUnaryIntrinsic(Intrinsic::fabs, &I), Small);
  Value *HasNoZero = B.CreateAnd(B.CreateFCmpONE(X, Zero), B.CreateFCmpONE(Y, Zero));
  return B.CreateOr(B.CreateFCmpUNE(B.CreateFMA(X, Y, B.CreateFNeg(&I)), Zero),
                    B.CreateAnd(IsSmall, HasNoZero));
}

std::optional<ConstantRange> rangeOf(const Inst &I) {
  if (const MDNode *Node = I.getMetadata(LLVMContext::MD_range))
    return getConstantRangeFromMetadata(*Node);
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getAttributes().hasRetAttr(Attribute::Range))
    return std::nullopt;
  return Call->getRange();
}

/// Often the size of the program's data, so that the guess is both right and tight.
unsigned guessBits(const Inst &I, Random &R) {
  const unsigned Width = I.getType()->getScalarSizeInBits();
  const unsigned Data = dataStyle(*I.getModule()).Bits;
  return std::min(R.pick({Data, Data, Data + 1, 2 * Data, Width - 1, R.below(Width)}), Width - 1);
}

void setRange(Inst &I, Random *R) {
  I.setMetadata(LLVMContext::MD_range, nullptr);
  I.setMetadata(LLVMContext::MD_noundef, nullptr);
  auto *Call = dyn_cast<CallInst>(&I);
  if (Call)
    Call->removeRetAttr(Attribute::Range);
  if (!R)
    return;
  const unsigned Width = I.getType()->getScalarSizeInBits();
  APInt High = APInt::getOneBitSet(Width, guessBits(I, *R));
  const APInt Low = R->pick({APInt(Width, 0), APInt(Width, 0), -High, -High.lshr(1)});
  High += R->percent(25);
  if (Low == High)
    return;
  if (Call)
    return Call->addRangeRetAttr({Low, High});
  I.setMetadata(LLVMContext::MD_range, MDBuilder(I.getContext()).createRange(Low, High));
  // Without this wavesel takes no notice of the range.
  I.setMetadata(LLVMContext::MD_noundef, MDNode::get(I.getContext(), {}));
}

Value *leavesRange(Builder &B, Inst &I) {
  const ConstantRange Range = rangeOf(I).value_or(ConstantRange::getEmpty(1));
  return B.CreateICmpUGE(B.CreateSub(&I, ConstantInt::get(I.getType(), Range.getLower())),
                         ConstantInt::get(I.getType(), Range.getUpper() - Range.getLower()));
}

FPClassTest excludedClasses(const Inst &I) {
  return cast<CallInst>(I).getAttributes().getRetNoFPClass();
}

void excludeClasses(Inst &I, Random *R) {
  cast<CallInst>(I).removeRetAttr(Attribute::NoFPClass);
  if (R)
    cast<CallInst>(I).addRetAttr(Attribute::getWithNoFPClass(
        I.getContext(), R->pick({fcNan, fcNan | fcInf, fcSubnormal, fcNan | fcInf | fcSubnormal})));
}

bool flushes(const Function &F, const Value *V) {
  return isFloat(V) && F.getDenormalMode(V->getType()->getScalarType()->getFltSemantics()) !=
                           DenormalMode::getIEEE();
}

/// Whether the instruction computes with its operands, and does not only move their bits.
bool computes(const Inst &I) {
  if (const auto *Compare = dyn_cast<FCmpInst>(&I))
    return !is_contained({CmpInst::FCMP_ORD, CmpInst::FCMP_UNO}, Compare->getPredicate());
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return (!Call->getCalledFunction()->isTargetIntrinsic() ||
            isCallOf(I, Intrinsic::amdgcn_fcmp)) &&
           !isCallOf(I, {Intrinsic::fabs, Intrinsic::copysign, Intrinsic::is_fpclass});
  return isa<BinaryOperator, CastInst>(I) && !isa<BitCastInst>(I);
}

bool promisesNoDenormals(const Inst &I) {
  auto Flushed = [&](const Value *V) { return flushes(*I.getFunction(), V); };
  return computes(I) && !I.hasMetadata(DenormalMark) &&
         (Flushed(&I) || any_of(I.operands(), Flushed));
}

/// Makes a zero of what has at most \p Largest as the bits of its magnitude.
Value *zeroUpTo(Builder &B, Value *X, const APInt &Largest) {
  Type *Ty = X->getType()->getWithNewType(B.getIntNTy(Largest.getBitWidth()));
  const APInt Sign = APInt::getSignMask(Largest.getBitWidth());
  Value *Bits = guard(B.CreateBitCast(X, Ty));
  Value *IsSmall =
      guard(B.CreateICmpULE(guard(B.CreateAnd(Bits, ~Sign)), ConstantInt::get(Ty, Largest)));
  return guard(B.CreateBitCast(guard(B.CreateSelect(IsSmall, guard(B.CreateAnd(Bits, Sign)), Bits)),
                               X->getType()));
}

APInt smallestNormal(const Value *X) {
  return APFloat::getSmallestNormalized(X->getType()->getScalarType()->getFltSemantics())
      .bitcastToAPInt();
}

void flushOperands(Inst &I, function_ref<bool(const Value *)> Chosen) {
  Builder B(&I);
  for (Use &Operand : I.operands())
    if (flushes(*I.getFunction(), Operand) && Chosen(Operand))
      Operand = zeroUpTo(B, Operand, smallestNormal(Operand) - 1);
}

/// A result may or may not be flushed, before or after rounding, so guards settle that. The IR
/// says what becomes of a denormal operand only for arithmetic proper.
void allowDenormals(Inst &I, Random *) {
  const bool IsProper = isa<BinaryOperator, FCmpInst>(I) || isCallOf(I, Intrinsic::fma);
  flushOperands(I, [&](const Value *V) { return !IsProper || isa<Constant>(V); });
  expectDenormals(&I);
  if (!flushes(*I.getFunction(), &I))
    return;
  const SmallVector<Use *> Uses(make_pointer_range(I.uses()));
  Builder B(I.getNextNode());
  Value *Settled = zeroUpTo(B, &I, smallestNormal(&I));
  for (Use *U : Uses)
    U->set(Settled);
}

Value *meetsDenormal(Builder &B, Inst &I) {
  Value *Result = meets<fcSubnormal>(B, I);
  if (!isFloat(&I))
    return Result;
  // This may have been a denormal before it was rounded.
  Value *Bits =
      B.CreateBitCast(B.CreateUnaryIntrinsic(Intrinsic::fabs, &I),
                      I.getType()->getWithNewType(B.getIntNTy(I.getType()->getScalarSizeInBits())));
  return either(B, Result,
                B.CreateICmpEQ(Bits, ConstantInt::get(Bits->getType(), smallestNormal(&I))));
}

struct Promise {
  StringLiteral Name;
  bool (*Fits)(const Inst &);
  bool (*IsMade)(const Inst &);
  /// Makes it, or with no random numbers withdraws it.
  void (*Set)(Inst &, Random *);
  Value *(*IsBroken)(Builder &, Inst &);
};

template <typename... Kinds> bool is(const Inst &I) { return isa<Kinds...>(I); }
template <auto Has> bool has(const Inst &I) { return (I.*Has)(); }
template <auto Set> void flag(Inst &I, Random *R) { (I.*Set)(R != nullptr); }
bool always(const Inst &) { return true; }

constexpr Promise Promises[] = {
    {"no denormals", promisesNoDenormals, always, allowDenormals, meetsDenormal},
    {"assume", is<AssumeInst>, always,
     [](Inst &I, Random *) { I.setOperand(0, ConstantInt::getTrue(I.getContext())); },
     [](Builder &B, Inst &I) { return B.CreateNot(I.getOperand(0)); }},
    {"nuw", is<OverflowingBinaryOperator, TruncInst>, has<&Inst::hasNoUnsignedWrap>,
     flag<&Inst::setHasNoUnsignedWrap>, wraps<false>},
    {"nsw", is<OverflowingBinaryOperator, TruncInst>, has<&Inst::hasNoSignedWrap>,
     flag<&Inst::setHasNoSignedWrap>, wraps<true>},
    {"exact", is<PossiblyExactOperator>, has<&Inst::isExact>, flag<&Inst::setIsExact>, losesBits},
    {"nneg", is<PossiblyNonNegInst>, has<&Inst::hasNonNeg>, flag<&Inst::setNonNeg>,
     [](Builder &B, Inst &I) { return B.CreateIsNeg(I.getOperand(0)); }},
    {"disjoint", is<PossiblyDisjointInst>,
     [](const Inst &I) { return cast<PossiblyDisjointInst>(I).isDisjoint(); },
     [](Inst &I, Random *R) { cast<PossiblyDisjointInst>(I).setIsDisjoint(R); },
     [](Builder &B, Inst &I) {
       return B.CreateIsNotNull(B.CreateAnd(I.getOperand(0), I.getOperand(1)));
     }},
    {"samesign",
     [](const Inst &I) {
       return isa<ICmpInst>(I) && I.getOperand(0)->getType()->isIntOrIntVectorTy();
     },
     [](const Inst &I) { return cast<ICmpInst>(I).hasSameSign(); },
     [](Inst &I, Random *R) { cast<ICmpInst>(I).setSameSign(R); },
     [](Builder &B, Inst &I) {
       return B.CreateIsNeg(B.CreateXor(I.getOperand(0), I.getOperand(1)));
     }},
    {"an excluded operand",
     [](const Inst &I) { return isCallOf(I, {Intrinsic::ctlz, Intrinsic::cttz, Intrinsic::abs}); },
     [](const Inst &I) { return cast<Constant>(I.getOperand(1))->isOneValue(); },
     [](Inst &I, Random *R) { I.setOperand(1, ConstantInt::getBool(I.getContext(), R)); },
     meetsExcluded},
    {"range",
     [](const Inst &I) { return isa<LoadInst, CallInst>(I) && I.getType()->isIntOrIntVectorTy(); },
     [](const Inst &I) { return rangeOf(I).has_value(); }, setRange, leavesRange},
    {"nnan", is<FPMathOperator>, has<&Inst::hasNoNaNs>, flag<&Inst::setHasNoNaNs>, meets<fcNan>},
    {"ninf", is<FPMathOperator>, has<&Inst::hasNoInfs>, flag<&Inst::setHasNoInfs>, meets<fcInf>},
    // These two allow another result, so they stay only where there is no other.
    {"nsz", is<FPMathOperator>, has<&Inst::hasNoSignedZeros>, flag<&Inst::setHasNoSignedZeros>,
     meets<fcZero>},
    {"contract",
     [](const Inst &I) {
       return is_contained({Inst::FAdd, Inst::FSub, Inst::FMul}, I.getOpcode());
     },
     has<&Inst::hasAllowContract>, flag<&Inst::setHasAllowContract>, rounds},
    {"nofpclass", [](const Inst &I) { return isa<CallInst>(I) && isFloat(&I); },
     [](const Inst &I) { return excludedClasses(I) != fcNone; }, excludeClasses,
     [](Builder &B, Inst &I) { return B.createIsFPClass(&I, excludedClasses(I)); }},
};
/// A function's mode makes the first row, and an instruction of its own the second.
constexpr PromiseSet NoDenormals = 1;
constexpr unsigned FirstFlag = 2;

void assumeSomething(Inst &I, Random &R) {
  Builder B(I.getParent(), *I.getInsertionPointAfterDef());
  Type *Ty = I.getType();
  if (Ty->isFloatingPointTy()) {
    B.CreateAssumption(B.createIsFPClass(&I, R.pick({~fcNan, fcFinite, fcNormal | fcZero})));
    return;
  }
  const APInt Limit = APInt::getOneBitSet(Ty->getIntegerBitWidth(), guessBits(I, R));
  if (R.percent(20))
    B.CreateAssumption(B.CreateIsNull(B.CreateAnd(&I, 1)));
  else if (R.percent(50))
    B.CreateAssumption(B.CreateICmpSGE(&I, B.getInt(-Limit)));
  else
    B.CreateAssumption(
        B.CreateICmp(R.pick({CmpInst::ICMP_ULT, CmpInst::ICMP_SLT}), &I, B.getInt(Limit)));
}

SmallVector<Inst *> allInstructions(Module &M) {
  SmallVector<Inst *> All;
  for (Function &F : M)
    append_range(All, make_pointer_range(instructions(F)));
  return All;
}

} // namespace

Value *expectDenormals(Value *V) {
  if (auto *I = dyn_cast<Inst>(V); I && computes(*I))
    I->setMetadata(DenormalMark, MDNode::get(I->getContext(), {}));
  return V;
}

void makePromises(Module &M, Random &R) {
  const unsigned Percent = R.pick({40, 70, 100}), AssumedPercent = R.pick({0, 0, 10, 30});
  for (Inst *I : allInstructions(M)) {
    if (isGuard(*I))
      continue;
    for (const Promise &P : drop_begin(Promises, FirstFlag))
      if (P.Fits(*I) && R.percent(Percent))
        P.Set(*I, &R);
    if ((I->getType()->isIntegerTy() || I->getType()->isFloatingPointTy()) &&
        R.percent(AssumedPercent))
      assumeSomething(*I, R);
  }
}

void watchPromises(Module &Copy, MutableArrayRef<PromiseSet> Broken) {
  for (auto [I, Noted] : zip_equal(allInstructions(Copy), Broken)) {
    if (I->isTerminator())
      continue;
    if (I->hasMetadata(DenormalMark))
      flushOperands(*I, [](const Value *) { return true; });
    Builder B(I->getParent(),
              isa<PHINode>(I) ? I->getParent()->getFirstNonPHIIt() : std::next(I->getIterator()));
    Value *Set = nullptr;
    for (auto [Bit, P] : enumerate(Promises)) {
      // The flags of a guard are right by construction, or are covered by a tolerance.
      if (!P.Fits(*I) || !P.IsMade(*I) || (Bit >= FirstFlag && isGuard(*I)))
        continue;
      Value *Now = B.CreateSelect(either(B, B.getFalse(), P.IsBroken(B, *I)), B.getInt32(1 << Bit),
                                  B.getInt32(0));
      Set = Set ? B.CreateOr(Set, Now) : Now;
    }
    if (Set) {
      Value *Place = hostAddress(B.getContext(), &Noted);
      B.CreateStore(B.CreateOr(B.CreateLoad(B.getInt32Ty(), Place), Set), Place);
    }
    for (const Promise &P : drop_begin(Promises))
      if (P.Fits(*I))
        P.Set(*I, nullptr);
    if (isa<FPMathOperator>(I))
      I->copyFastMathFlags(FastMathFlags());
  }
  for (Function &F : Copy)
    for (StringRef Mode : {"denormal-fp-math", "denormal-fp-math-f32"})
      F.removeFnAttr(Mode);
}

bool withdrawPromises(Module &M, ArrayRef<PromiseSet> Broken) {
  SmallVector<WeakTrackingVH> Unused;
  bool ChangesValues = false;
  for (auto [I, Set] : zip_equal(allInstructions(M), Broken)) {
    if (Set && isa<AssumeInst>(I))
      Unused.append({I, I->getOperand(0)});
    for (auto [Bit, P] : enumerate(Promises))
      if (Set >> Bit & 1)
        P.Set(*I, nullptr);
    ChangesValues |= Set & NoDenormals;
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  return ChangesValues;
}

StringRef promiseName(PromiseSet Set) { return Promises[countr_zero(Set)].Name; }

} // namespace wavesel::oracle
