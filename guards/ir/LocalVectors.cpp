// The wavesel-guard-local-vectors pass. When amdgpu-promote-alloca turns an array into a vector, it
// goes on using values that it has deleted: an index that was loaded from such an array, and
// contents that are stored back. This hides each behind a cast, which costs nothing. LLVM also
// mixes up vectors of pointers that differ in size.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Layouts.h"
#include "guards/ir/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace {

const AllocaInst *variableAt(const Value *Address) {
  return dyn_cast<AllocaInst>(getUnderlyingObject(Address, wavesel::MaxLookup));
}

bool loadsVariable(const Value *V) {
  const auto *Load = dyn_cast<LoadInst>(V);
  return Load && variableAt(Load->getPointerOperand());
}

/// Whether a store of \p V may simplify to what the array held when some block began.
bool mayRestore(const Value *V, unsigned Depth = 4) {
  if (!isa<BitCastInst, PtrToIntInst, IntToPtrInst, ExtractElementInst, InsertElementInst,
           ShuffleVectorInst>(V))
    return isa<UndefValue>(V) || loadsVariable(V);
  return !Depth || any_of(cast<User>(V)->operand_values(), [&](const Value *Part) {
    return !isa<Constant>(Part) && mayRestore(Part, Depth - 1);
  });
}

bool mayGoStale(const Use &Operand) {
  if (const auto *Address = dyn_cast<GetElementPtrInst>(Operand.getUser()))
    return Operand.getOperandNo() && loadsVariable(Operand) && variableAt(Address);
  const auto *Store = dyn_cast<StoreInst>(Operand.getUser());
  return Store && !Operand.getOperandNo() && !Store->getParent()->isEntryBlock() &&
         Operand->getType()->isSingleValueType() && !wavesel::isFatPointer(Operand->getType()) &&
         mayRestore(Operand) && variableAt(Store->getPointerOperand());
}

bool mixesPointers(const Instruction &I) {
  if (!isa<LoadInst, StoreInst>(I))
    return false;
  Type *Accessed = getLoadStoreType(&I);
  if (!Accessed->isVectorTy() || !Accessed->isPtrOrPtrVectorTy())
    return false;
  const AllocaInst *Variable = variableAt(getLoadStorePointerOperand(&I));
  if (!Variable)
    return false;
  Type *Element = Variable->getAllocatedType();
  while (Element->isArrayTy())
    Element = Element->getArrayElementType();
  const DataLayout &DL = I.getDataLayout();
  return Element->isPtrOrPtrVectorTy() &&
         DL.getPointerTypeSizeInBits(Element) != DL.getPointerTypeSizeInBits(Accessed);
}

bool hasVariables(const Function &F) { return any_of(F.getEntryBlock(), IsaPred<AllocaInst>); }

bool mend(Function &F) {
  if (!hasVariables(F))
    return false;
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    for (Use &Operand : make_filter_range(I.operands(), mayGoStale)) {
      Operand = new BitCastInst(Operand, Operand->getType(), "", I.getIterator());
      Changed = true;
    }
    if (!mixesPointers(I))
      continue;
    // The array then stays in memory.
    if (auto *Load = dyn_cast<LoadInst>(&I))
      Load->setVolatile(true);
    else
      cast<StoreInst>(I).setVolatile(true);
    Changed = true;
  }
  return Changed;
}

using GuardLocalVectorsPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardLocalVectorsPass> Registration("wavesel-guard-local-vectors",
                                                 "wavesel local vector guard");

} // namespace

bool wavesel::misleadsPromotion(const Function &F) {
  return hasVariables(F) && any_of(instructions(F), [](const Instruction &I) {
           return any_of(I.operands(), mayGoStale) || mixesPointers(I);
         });
}

Pass *wavesel::createGuardLocalVectorsPass() { return new GuardLocalVectorsPass; }
