// Rewrites flags, attributes and the intrinsics whose results are only approximately specified.

#include "tools/diff/Exactness.h"

#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace wavesel::oracle {
namespace {

/// A straight line near the function, so that the kernel's values keep a plausible size.
struct StandIn {
  Intrinsic::ID Function;
  double Slope;
  double Intercept;
};

constexpr StandIn StandIns[] = {{Intrinsic::exp, 0.75, 1},    {Intrinsic::exp2, 0.5, 1},
                                {Intrinsic::exp10, 2.25, 1},  {Intrinsic::log, 0.75, -0.75},
                                {Intrinsic::log2, 1.5, -1.5}, {Intrinsic::log10, 0.375, -0.375},
                                {Intrinsic::sin, 0.625, 0},   {Intrinsic::cos, -0.375, 1},
                                {Intrinsic::pow, 0.875, 0},   {Intrinsic::powi, 1.25, 0}};

constexpr StringLiteral FastMathAttributes[] = {"unsafe-fp-math",      "no-nans-fp-math",
                                                "no-infs-fp-math",     "no-signed-zeros-fp-math",
                                                "approx-func-fp-math", "less-precise-fpmad"};

/// A value has nothing in the lanes that were off when it was made, and seeded data may name such a
/// lane. A constant lane is left alone: it holds the total of a reduction in whole-wave mode.
void zeroInactiveLane(IntrinsicInst &Read) {
  const auto *Source = dyn_cast<Instruction>(Read.getArgOperand(0));
  Value *Lane = Read.getArgOperand(1);
  if (!Source || Source->getParent() != Read.getParent() || isa<Constant>(Lane))
    return;
  IRBuilder<> B(Read.getNextNode());
  Value *Active = B.CreateIntrinsic(Intrinsic::amdgcn_ballot, B.getInt64Ty(), B.getTrue());
  Lane = B.CreateURem(Lane, B.CreateIntrinsic(Intrinsic::amdgcn_wavefrontsize, {}));
  Value *IsOn =
      B.CreateTrunc(B.CreateLShr(Active, B.CreateZExt(Lane, B.getInt64Ty())), B.getInt1Ty());
  Value *Defined = B.CreateSelect(IsOn, &Read, Constant::getNullValue(Read.getType()));
  Read.replaceUsesWithIf(Defined, [&](const Use &U) { return U.getUser() != Defined; });
}

void replaceIntrinsic(IntrinsicInst &Call) {
  Intrinsic::ID Id = Call.getIntrinsicID();
  if (Id == Intrinsic::amdgcn_readlane)
    return zeroInactiveLane(Call);
  IRBuilder<> B(&Call);
  auto Operand = [&](unsigned N) { return Call.getArgOperand(N); };
  if (const auto *Line = std::ranges::find(StandIns, Id, &StandIn::Function);
      Line != std::end(StandIns)) {
    Type *Ty = Call.getType();
    Call.replaceAllUsesWith(
        B.CreateFMA(Operand(0), ConstantFP::get(Ty, Line->Slope),
                    Id == Intrinsic::pow ? Operand(1) : ConstantFP::get(Ty, Line->Intercept)));
  } else if (Id == Intrinsic::fmuladd) {
    Call.replaceAllUsesWith(B.CreateFMA(Operand(0), Operand(1), Operand(2)));
  } else if (Id != Intrinsic::assume) {
    return;
  }
  Call.eraseFromParent();
}

/// Programs store vectors with elements that they never set.
void replaceUndefined(Instruction &I) {
  for (Use &Operand : I.operands())
    if (auto *C = dyn_cast<Constant>(Operand); C && PatternMatch::match(C, PatternMatch::m_Undef()))
      Operand = Constant::getNullValue(C->getType());
    else if (C && C->containsUndefOrPoisonElement())
      Operand =
          Constant::replaceUndefsWith(C, Constant::getNullValue(C->getType()->getScalarType()));
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    Shuffle->setShuffleMask(to_vector(
        map_range(Shuffle->getShuffleMask(), [](int From) { return std::max(From, 0); })));
}

} // namespace

void makeExact(Module &M) {
  for (Function &F : M) {
    for (StringRef Name : FastMathAttributes)
      F.removeFnAttr(Name);
    F.removeRetAttr(Attribute::NoFPClass);
    for (Argument &A : F.args()) {
      A.removeAttr(Attribute::NoFPClass);
      A.removeAttr(Attribute::Range);
    }
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (isa<FPMathOperator>(I))
        I.copyFastMathFlags(FastMathFlags());
      I.setMetadata(LLVMContext::MD_fpmath, nullptr);
      replaceUndefined(I);
      auto *Call = dyn_cast<IntrinsicInst>(&I);
      // The ranges of the work-item queries hold whatever the data is.
      if (!Call || !Call->arg_empty())
        I.dropPoisonGeneratingAnnotations();
      if (Call)
        replaceIntrinsic(*Call);
    }
  }
}

std::unique_ptr<Module> fenceProducts(const Module &M) {
  using namespace PatternMatch;
  std::unique_ptr<Module> Copy = CloneModule(M);
  for (Function &F : *Copy)
    for (Instruction &I : instructions(F))
      if (I.getType()->getScalarType()->isHalfTy() &&
          match(&I, m_FPTrunc(m_FMul(m_Value(), m_Value()))))
        I.setOperand(
            0, IRBuilder<>(&I).CreateArithmeticFence(I.getOperand(0), I.getOperand(0)->getType()));
  return Copy;
}

void addTraps(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  for (Function &F : M) {
    ObjectSizeOffsetEvaluator Evaluator(DL, nullptr, M.getContext());
    SmallVector<std::pair<Instruction *, Value *>> Checks;
    for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
      IRBuilder<> B(I);
      if (isa<UnreachableInst>(I))
        Checks.emplace_back(I, B.getTrue());
      Value *Pointer = getLoadStorePointerOperand(I);
      SizeOffsetValue Place = Pointer ? Evaluator.compute(Pointer) : SizeOffsetValue();
      if (!Place.bothKnown())
        continue;
      Value *Size =
          ConstantInt::get(Place.Size->getType(), DL.getTypeStoreSize(getLoadStoreType(I)));
      Checks.emplace_back(I,
                          B.CreateOr(B.CreateICmpUGT(Place.Offset, Place.Size),
                                     B.CreateICmpUGT(B.CreateAdd(Place.Offset, Size), Place.Size)));
    }
    for (auto [I, Undefined] : Checks)
      if (Undefined != ConstantInt::getFalse(M.getContext()))
        IRBuilder<>(SplitBlockAndInsertIfThen(Undefined, I, /*Unreachable=*/false))
            .CreateIntrinsic(Intrinsic::trap, {});
  }
}

} // namespace wavesel::oracle
