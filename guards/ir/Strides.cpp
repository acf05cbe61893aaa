// The wavesel-guard-strides pass. For two addresses with one base and extended indices, LLVM's
// vectorizer works out the distance from the narrow indices. It does not compare what they count,
// and believes that neither wraps if one says so. Addresses that it must not compare in this way
// get different names for their base.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

Instruction *extension(GetElementPtrInst &Address) {
  Value *Index = Address.getOperand(Address.getNumIndices());
  return isa<SExtInst, ZExtInst>(Index) ? cast<Instruction>(Index) : nullptr;
}

/// If the narrow index adds a constant without wrapping, the value to which it does. The distance
/// in bytes must also fit the narrow type, so an index with a large constant stands for itself.
Value *origin(GetElementPtrInst &Address) {
  Value *Index = extension(Address)->getOperand(0), *Rest;
  const bool Signed = isa<SExtInst>(extension(Address));
  const APInt *Step;
  if (!(Signed ? match(Index, m_NSWAddLike(m_Value(Rest), m_APInt(Step)))
               : match(Index, m_NUWAddLike(m_Value(Rest), m_APInt(Step)))))
    return nullptr;
  const uint64_t Stride = Address.getDataLayout().getTypeAllocSize(Address.getResultElementType());
  const bool IsNear = (Signed || Step->isNonNegative()) &&
                      Step->getSignificantBits() + Log2_64_Ceil(Stride) < Step->getBitWidth();
  return IsNear ? Rest : Index;
}

Value *rename(Value *Base, Function &F) {
  auto *Def = dyn_cast<Instruction>(Base);
  Type *Byte = Type::getInt8Ty(F.getContext());
  return GetElementPtrInst::CreateInBounds(Byte, Base, ConstantInt::get(Byte, 0), "",
                                           Def ? *Def->getInsertionPointAfterDef()
                                               : F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
}

bool separate(ArrayRef<GetElementPtrInst *> Addresses) {
  SmallPtrSet<Value *, 8> Origins(from_range,
                                  map_range(Addresses, [](auto *A) { return origin(*A); }));
  SmallDenseMap<std::pair<Type *, Value *>, Value *> Names;
  Value *Base = Addresses.front()->getPointerOperand();
  for (GetElementPtrInst *Address : Addresses) {
    Value *Index = extension(*Address)->getOperand(0), *Origin = origin(*Address);
    if (!Origin && Origins.contains(Index))
      Origin = Index;
    Value *&Name = Names[{Address->getSourceElementType(), Origin}];
    if (!Name)
      Name = Names.size() == 1 ? Base : rename(Base, *Address->getFunction());
    Address->setOperand(0, Name);
  }
  return Names.size() > 1;
}

bool mend(Function &F) {
  SmallMapVector<Value *, SmallVector<GetElementPtrInst *, 4>, 8> ByBase;
  for (Instruction &I : instructions(F))
    if (auto *Address = dyn_cast<GetElementPtrInst>(&I);
        Address && Address->getType()->isPointerTy() && extension(*Address))
      ByBase[Address->getPointerOperand()].push_back(Address);
  bool Changed = false;
  for (auto &[Base, Addresses] : ByBase)
    if (auto *Def = dyn_cast<Instruction>(Base); !Def || Def->getInsertionPointAfterDef())
      Changed |= Addresses.size() > 1 && separate(Addresses);
  return Changed;
}

using GuardStridesPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardStridesPass> Registration("wavesel-guard-strides", "wavesel stride guard");

} // namespace

Pass *wavesel::createGuardStridesPass() { return new GuardStridesPass; }
