// Casts the wide operands of inline assembly to words, and its results back.

#include "legalizer/WideAsm.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

static Type *inWords(Type *Ty, const DataLayout &Layout) {
  const bool IsWide = Ty->isIntOrPtrTy() && Layout.getTypeSizeInBits(Ty) == 128;
  return IsWide ? FixedVectorType::get(Type::getInt32Ty(Ty->getContext()), 4) : Ty;
}

static Value *castTo(IRBuilder<> &B, Value *V, Type *Ty) {
  if (V->getType() == Ty)
    return V;
  return B.CreateBitOrPointerCast(B.CreateBitOrPointerCast(V, B.getInt128Ty()), Ty);
}

bool wavesel::retypeWideOperands(CallInst &Call) {
  auto InWords = [&](Type *Ty) { return inWords(Ty, Call.getDataLayout()); };
  const auto &Asm = *cast<InlineAsm>(Call.getCalledOperand());
  auto *Several = dyn_cast<StructType>(Call.getType());
  Type *Returned = Several ? StructType::get(Call.getContext(),
                                             to_vector(map_range(Several->elements(), InWords)))
                           : InWords(Call.getType());
  auto *Signature = FunctionType::get(
      Returned, to_vector(map_range(Asm.getFunctionType()->params(), InWords)), false);
  if (Signature == Asm.getFunctionType())
    return false;

  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments;
  for (auto [Argument, Ty] : zip(Call.args(), Signature->params()))
    Arguments.push_back(castTo(B, Argument, Ty));
  SmallVector<OperandBundleDef> Bundles;
  Call.getOperandBundlesAsDefs(Bundles);
  CallInst *New = B.CreateCall(InlineAsm::get(Signature, Asm.getAsmString(),
                                              Asm.getConstraintString(), Asm.hasSideEffects(),
                                              Asm.isAlignStack(), Asm.getDialect(), Asm.canThrow()),
                               Arguments, Bundles);
  New->copyMetadata(Call, {LLVMContext::MD_dbg, Call.getContext().getMDKindID("srcloc")});
  AttributeList Attributes = Call.getAttributes().removeAttributesAtIndex(Call.getContext(), AttributeList::ReturnIndex);
  for (auto [Index, Argument] : enumerate(Arguments))
    if (Argument != Call.getArgOperand(Index))
      Attributes = Attributes.removeParamAttributes(Call.getContext(), Index);
  New->setAttributes(Attributes);

  Value *Result = Several ? PoisonValue::get(Several) : castTo(B, New, Call.getType());
  for (unsigned I = 0; Several && I < Several->getNumElements(); ++I)
    Result = B.CreateInsertValue(
        Result, castTo(B, B.CreateExtractValue(New, I), Several->getElementType(I)), I);
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
  return true;
}
