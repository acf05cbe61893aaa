// The host aligns vectors and sizes pointers in its own way, so it is given no aggregate in memory.

#include "test/oracle/fuzz/host/Lowering.h"

#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace wavesel::oracle {

/// Loads a value of type \p Ty member by member, or stores \p Stored.
static Value *access(IRBuilder<> &B, Type *Ty, Value *Pointer, Value *Stored) {
  if (!Ty->isAggregateType())
    return Stored ? static_cast<Value *>(B.CreateAlignedStore(Stored, Pointer, Align()))
                  : B.CreateAlignedLoad(Ty, Pointer, Align());
  Value *Whole = PoisonValue::get(Ty);
  for (unsigned N = 0; Type *Member = ExtractValueInst::getIndexedType(Ty, N); ++N) {
    const int64_t Offset = B.GetInsertBlock()->getDataLayout().getIndexedOffsetInType(
        Ty, {B.getInt32(0), B.getInt32(N)});
    Value *Part = access(B, Member, B.CreatePtrAdd(Pointer, B.getInt64(Offset)),
                         Stored ? B.CreateExtractValue(Stored, N) : nullptr);
    if (!Stored)
      Whole = B.CreateInsertValue(Whole, Part, N);
  }
  return Whole;
}

void lowerLayout(Instruction &I) {
  const DataLayout &DL = I.getDataLayout();
  IRBuilder<> B(&I);
  Value *New = nullptr;
  if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && Slot->getAllocatedType()->isAggregateType()) {
    Slot->setAllocatedType(
        ArrayType::get(B.getInt8Ty(), DL.getTypeAllocSize(Slot->getAllocatedType())));
  } else if (auto *Step = dyn_cast<GetElementPtrInst>(&I); Step && Step->getNumIndices() > 1) {
    New = B.CreatePtrAdd(Step->getPointerOperand(),
                         emitGEPOffset(&B, DL, Step, /*NoAssumptions=*/true));
  } else if (isa<LoadInst, StoreInst>(I) && getLoadStoreType(&I)->isAggregateType()) {
    New = access(B, getLoadStoreType(&I), getLoadStorePointerOperand(&I),
                 isa<StoreInst>(I) ? I.getOperand(0) : nullptr);
  }
  if (!New)
    return;
  if (!I.use_empty())
    I.replaceAllUsesWith(New);
  I.eraseFromParent();
}

bool hasOddElements(Type *Ty) {
  return Ty->isVectorTy() &&
         (Ty->getScalarSizeInBits() < 8 || !isPowerOf2_32(Ty->getScalarSizeInBits()));
}

static bool holdsOddElements(Type *Ty) {
  return hasOddElements(Ty) || any_of(Ty->subtypes(), holdsOddElements);
}

static Value *resultVariable(Module &M, Type *Ty) {
  GlobalVariable *Variable = M.getOrInsertGlobal(formatv("wavesel.result.{0}", *Ty).str(), Ty);
  Variable->setInitializer(Constant::getNullValue(Ty));
  return Variable;
}

void lowerOddResults(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (isa<ReturnInst>(I) && holdsOddElements(F.getReturnType())) {
      IRBuilder<> B(&I);
      Type *Ty = F.getReturnType();
      access(B, Ty, resultVariable(*F.getParent(), Ty), I.getOperand(0));
    } else if (isa<CallInst>(I) && !isa<IntrinsicInst>(I) && holdsOddElements(I.getType())) {
      IRBuilder<> B(I.getNextNode());
      Type *Ty = I.getType();
      I.replaceAllUsesWith(access(B, Ty, resultVariable(*F.getParent(), Ty), nullptr));
    }
  }
}

} // namespace wavesel::oracle
