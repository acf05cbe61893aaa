// The wavesel-guard-offsets pass. separate-const-offset-from-gep moves a constant out of an
// extended index if flags say that the sum does not wrap. It believes them across a truncation,
// negates a constant before it extends it, and takes an `inbounds` index to be positive. This
// drops the flags that would mislead it.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// What happens to a value on its way to the address.
struct Casts {
  bool Signed = false, Unsigned = false, TruncatedFirst = false;

  bool extend() const { return Signed || Unsigned; }
  unsigned bits() const { return Signed * 4 + Unsigned * 2 + TruncatedFirst; }
  Casts below(const Instruction &Cast) const {
    if (isa<TruncInst>(Cast))
      return {Signed, Unsigned, extend()};
    return {isa<SExtInst>(Cast), Unsigned || isa<ZExtInst>(Cast), TruncatedFirst};
  }
};

bool isResize(const Value *V) { return isa<SExtInst, ZExtInst, TruncInst>(V); }

bool isSum(Value *V) {
  return match(V, m_AddLike(m_Value(), m_Value())) || match(V, m_Sub(m_Value(), m_Value()));
}

bool mayHaveTerm(Value *V, function_ref<bool(const APInt &)> Test, unsigned Depth = 6) {
  if (auto *Term = dyn_cast<ConstantInt>(V))
    return Test(Term->getValue());
  return (isResize(V) || isSum(V)) &&
         (!Depth || any_of(cast<User>(V)->operands(),
                           [&](Value *Part) { return mayHaveTerm(Part, Test, Depth - 1); }));
}

bool losesWrap(Instruction &Sum, Casts Above) {
  if (Above.TruncatedFirst)
    return mayHaveTerm(&Sum, [](const APInt &) { return true; });
  if (Sum.getOpcode() != Instruction::Sub || !Above.Signed)
    return false;
  const unsigned Bits = Sum.getType()->getScalarSizeInBits();
  return mayHaveTerm(Sum.getOperand(1), [&](const APInt &Term) {
    return Above.Unsigned || Term.sextOrTrunc(Bits).isMinSignedValue();
  });
}

/// Indices share their parts, so each is visited once for each way in which it is cast.
bool dropWrapFlags(SmallVector<std::pair<Value *, Casts>> Parts) {
  DenseSet<std::pair<Value *, unsigned>> Seen;
  bool Changed = false;
  while (!Parts.empty()) {
    const auto [V, Above] = Parts.pop_back_val();
    auto *I = dyn_cast<Instruction>(V);
    if (!I || !(isResize(I) || isSum(I)) || !Seen.insert({I, Above.bits()}).second)
      continue;
    if (isResize(I)) {
      Parts.emplace_back(I->getOperand(0), Above.below(*I));
      continue;
    }
    const bool MayWrap = isa<OverflowingBinaryOperator>(I);
    if (MayWrap &&
        ((Above.Signed && !I->hasNoSignedWrap()) || (Above.Unsigned && !I->hasNoUnsignedWrap())))
      continue;
    if (MayWrap && losesWrap(*I, Above)) {
      I->dropPoisonGeneratingFlags();
      Changed = true;
    } else {
      Parts.append({{I->getOperand(0), Above}, {I->getOperand(1), Above}});
    }
  }
  return Changed;
}

/// Whether a positive constant may carry the index round to a negative one.
bool mayTurnNegative(Value *V, Casts Above, const DataLayout &DL) {
  if (isa<SExtInst, TruncInst>(V)) {
    auto &Cast = *cast<Instruction>(V);
    return mayTurnNegative(Cast.getOperand(0), Above.below(Cast), DL);
  }
  auto *Sum = dyn_cast<AddOperator>(V);
  if (!Sum || !Above.Signed || !match(V, m_c_Add(m_Value(), m_NonNegative())))
    return false;
  return Above.TruncatedFirst ||
         computeOverflowForSignedAdd(Sum, DL) != OverflowResult::NeverOverflows;
}

bool mend(Function &F) {
  const DataLayout &DL = F.getDataLayout();
  SmallVector<GetElementPtrInst *> Addresses;
  SmallVector<std::pair<Value *, Casts>> Indices;
  // Unreachable code may use its own result.
  for (BasicBlock *Block : depth_first(&F))
    for (Instruction &I : *Block)
      if (auto *Address = dyn_cast<GetElementPtrInst>(&I))
        for (Value *Index : make_filter_range(Address->indices(), IsaPred<Instruction>)) {
          Addresses.push_back(Address);
          Indices.emplace_back(Index, Casts{.Signed = Index->getType()->getScalarSizeInBits() <
                                                      DL.getIndexTypeSizeInBits(I.getType())});
        }
  bool Changed = dropWrapFlags(Indices);
  // Addresses share sums, so this waits until every sum has its final flags.
  for (auto [Address, Index] : zip(Addresses, Indices))
    if (Address->isInBounds() && mayTurnNegative(Index.first, Index.second, DL)) {
      Address->setNoWrapFlags(Address->getNoWrapFlags().withoutInBounds());
      Changed = true;
    }
  return Changed;
}

using GuardOffsetsPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardOffsetsPass> Registration("wavesel-guard-offsets", "wavesel offset guard");

} // namespace

Pass *wavesel::createGuardOffsetsPass() { return new GuardOffsetsPass; }
