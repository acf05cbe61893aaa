// The wavesel-guard-masked-bits pass. LLVM splits a masked load or store as if the vector were an
// array, but elements such as i1 and i24 lie closer together in a vector. This accesses bytes.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace {

Value *recast(IRBuilder<> &B, Value *V, Type *To) {
  Value *Bits = B.CreateBitCast(V, B.getIntNTy(V->getType()->getPrimitiveSizeInBits()));
  return B.CreateBitCast(B.CreateZExtOrTrunc(Bits, B.getIntNTy(To->getPrimitiveSizeInBits())), To);
}

bool accessBytes(IntrinsicInst &Call) {
  const bool Stores = Call.getIntrinsicID() == Intrinsic::masked_store;
  if (!Stores && Call.getIntrinsicID() != Intrinsic::masked_load)
    return false;
  Value *Data = Call.getArgOperand(Stores ? 0 : 2), *Address = Call.getArgOperand(Stores),
        *Mask = Call.getArgOperand(1 + Stores);
  Type *Vector = Data->getType();
  const DataLayout &DL = Call.getDataLayout();
  if (!isa<FixedVectorType>(Vector) || !Vector->isIntOrIntVectorTy() ||
      DL.getTypeAllocSizeInBits(Vector->getScalarType()) == Vector->getScalarSizeInBits())
    return false;

  IRBuilder<> B(&Call);
  Type *Bytes = FixedVectorType::get(B.getInt8Ty(), DL.getTypeStoreSize(Vector));
  const Align Aligned = Call.getParamAlign(Stores).valueOrOne();
  Value *Touched = B.CreateIsNotNull(recast(B, B.CreateSExt(Mask, Vector), Bytes));
  // One element's poison must not spread to the others on the way through an integer.
  Value *Old =
      recast(B, B.CreateFreeze(B.CreateMaskedLoad(Bytes, Address, Aligned, Touched)), Vector);
  if (Stores)
    B.CreateMaskedStore(recast(B, B.CreateSelect(Mask, B.CreateFreeze(Data), Old), Bytes), Address,
                        Aligned, Touched);
  else
    Call.replaceAllUsesWith(B.CreateSelect(Mask, Old, Data));
  Call.eraseFromParent();
  return true;
}

bool mend(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      Changed |= accessBytes(*Call);
  return Changed;
}

using GuardMaskedBitsPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardMaskedBitsPass> Registration("wavesel-guard-masked-bits",
                                               "wavesel masked bit guard");

} // namespace

Pass *wavesel::createGuardMaskedBitsPass() { return new GuardMaskedBitsPass; }
