// The wavesel-guard-allocas pass. When amdgpu-promote-alloca moves a variable to LDS, it gives the
// invariant intrinsics the variable's start in place of their own pointer, and overlooks some ways
// of storing the variable's address. It also makes LDS variables of fat pointers, which LLVM
// refuses, and puts the lanes' copies end to end whatever their alignment.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Layouts.h"
#include "guards/ir/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace wavesel;

namespace {

bool isPrivate(const Value *V) {
  return V->getType()->isPointerTy() &&
         V->getType()->getPointerAddressSpace() == AMDGPUAS::PRIVATE_ADDRESS;
}

/// The intrinsics only qualify promises of invariance, so they may go if the promises do.
bool dropInvariance(IntrinsicInst &Call) {
  const bool PassesPointer = Call.isLaunderOrStripInvariantGroup();
  if (!PassesPointer &&
      !is_contained({Intrinsic::invariant_start, Intrinsic::invariant_end}, Call.getIntrinsicID()))
    return false;
  Value *Pointer = Call.getArgOperand(Call.arg_size() - 1);
  if (!isPrivate(Pointer))
    return false;
  if (!Call.use_empty())
    Call.replaceAllUsesWith(PassesPointer ? Pointer : PoisonValue::get(Call.getType()));
  Call.eraseFromParent();
  return true;
}

/// The operand by which \p I stores a stack address without LLVM's noticing, if there is one.
Use *unseenEscape(Instruction &I) {
  if (auto *Store = dyn_cast<StoreInst>(&I);
      Store && Store->getValueOperand() == Store->getPointerOperand())
    return &Store->getOperandUse(0);
  return isa<AtomicRMWInst>(I) ? &I.getOperandUse(1) : nullptr;
}

/// A variable stays on the stack if its address becomes an integer.
bool showEscape(Instruction &I) {
  Use *Address = unseenEscape(I);
  if (!Address || !isPrivate(*Address))
    return false;
  IRBuilder<> B(&I);
  *Address = B.CreateIntToPtr(B.CreatePtrToInt(*Address, B.getInt32Ty()), (*Address)->getType());
  return true;
}

/// The alignment that every lane's copy of \p Variable would have in LDS.
Align alignmentInLds(const AllocaInst &Variable) {
  const TypeSize Bytes = Variable.getDataLayout().getTypeAllocSize(Variable.getAllocatedType());
  return commonAlignment(Variable.getAlign(), Bytes.getKnownMinValue());
}

bool losesAlignment(const Value &V) {
  const auto *Variable = dyn_cast<AllocaInst>(&V);
  return Variable && alignmentInLds(*Variable) < Variable->getAlign();
}

Align keptAlignment(const Value *Address, MaybeAlign Claimed) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Address, Objects, nullptr, wavesel::MaxLookup);
  Align Kept = Claimed.valueOrOne();
  for (const Value *Object : Objects)
    if (losesAlignment(*Object))
      Kept = std::min(Kept, alignmentInLds(*cast<AllocaInst>(Object)));
  return Kept;
}

void lowerAlignment(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    setLoadStoreAlignment(&I,
                          keptAlignment(getLoadStorePointerOperand(&I), getLoadStoreAlignment(&I)));
  if (auto *Call = dyn_cast<MemIntrinsic>(&I))
    Call->setDestAlignment(keptAlignment(Call->getRawDest(), Call->getDestAlign()));
  if (auto *Copy = dyn_cast<MemTransferInst>(&I))
    Copy->setSourceAlignment(keptAlignment(Copy->getRawSource(), Copy->getSourceAlign()));
}

bool mend(Function &F) {
  // Only a kernel's variables go to LDS.
  if (!F.hasKernelCallingConv() || none_of(F.getEntryBlock(), IsaPred<AllocaInst>))
    return false;
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      Changed |= dropInvariance(*Call);
  const bool DropsGroups = Changed;
  for (Instruction &I : instructions(F)) {
    if (DropsGroups)
      I.setMetadata(LLVMContext::MD_invariant_group, nullptr);
    auto *Variable = dyn_cast<AllocaInst>(&I);
    Changed |= Variable ? allocateBytes(*Variable) : showEscape(I);
  }
  if (any_of(F.getEntryBlock(), losesAlignment)) {
    for_each(instructions(F), lowerAlignment);
    Changed = true;
  }
  return Changed;
}

using GuardAllocasPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardAllocasPass> Registration("wavesel-guard-allocas", "wavesel alloca guard");

} // namespace

Pass *wavesel::createGuardAllocasPass() { return new GuardAllocasPass; }
