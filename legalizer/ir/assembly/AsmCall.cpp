// Reads the constraints of a call, converts values to and from their registers' types, and makes a
// new call.

#include "legalizer/ir/assembly/AsmCall.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace wavesel;

AsmCall::AsmCall(CallBase &Old) : Old(Old) {
  SmallVector<StringRef> Codes;
  Asm.getConstraintString().split(Codes, ',', -1, /*KeepEmpty=*/false);
  unsigned NumArguments = 0, NumResults = 0;
  for (const StringRef Whole : Codes) {
    const StringRef Code = Whole.ltrim("=~!&*%"), Prefix = Whole.drop_back(Code.size());
    AsmOperand &O = Operands.emplace_back(AsmOperand{Prefix.str(), Code.str()});
    if (Prefix.starts_with('=') && !Prefix.contains('*')) {
      Type *Ty = Old.getType();
      O.Wanted = O.Result = Ty->isStructTy() ? Ty->getStructElementType(NumResults++) : Ty;
    } else if (Prefix != "~" && Prefix != "!") {
      O.Attributes = Old.getAttributes().getParamAttrs(NumArguments);
      O.Argument = Old.getArgOperand(NumArguments++);
    }
  }
}

AsmOperand *AsmCall::tiedOutput(const AsmOperand &O) {
  unsigned To = 0;
  return StringRef(O.Code).getAsInteger(10, To) ? nullptr : &Operands[To];
}

void AsmCall::makeDirect(AsmOperand &O) {
  if (!O.has('*') || !O.has('=') || StringRef(O.Code).contains('m'))
    return;
  Type *Ty = O.Attributes.getElementType();
  O = {O.has('&') ? "=&" : "=", O.Code, nullptr, Ty, Ty, {}, O.Argument};
  Changed = true;
}

/// The type of each member of \p Aggregate, and its offset in bits.
static auto membersOf(Type *Aggregate, const DataLayout &Layout) {
  SmallVector<std::pair<Type *, uint64_t>> Members;
  if (auto *Struct = dyn_cast<StructType>(Aggregate))
    for (auto [Index, Ty] : enumerate(Struct->elements()))
      Members.emplace_back(Ty, Layout.getStructLayout(Struct)->getElementOffsetInBits(Index));
  else
    for (Type *Ty = Aggregate->getArrayElementType();
         const uint64_t Index : seq(Aggregate->getArrayNumElements()))
      Members.emplace_back(Ty, Index * Layout.getTypeAllocSizeInBits(Ty));
  return Members;
}

static Type *withoutPointers(Type *Ty, const DataLayout &Layout) {
  return Ty->isPtrOrPtrVectorTy() ? Layout.getIntPtrType(Ty) : Ty;
}

Value *AsmCall::toBits(Value *V) {
  Type *Ty = V->getType(), *Bits = B.getIntNTy(std::max(bitsOf(Ty), 1U));
  if (!Ty->isAggregateType())
    return B.CreateBitCast(B.CreateBitOrPointerCast(V, withoutPointers(Ty, Layout)), Bits);
  Value *All = ConstantInt::get(Bits, 0);
  for (auto [Index, Member] : enumerate(membersOf(Ty, Layout)))
    if (bitsOf(Member.first)) {
      // A member that is poison must not spoil the others.
      Value *Own = B.CreateFreeze(toBits(B.CreateExtractValue(V, Index)));
      All = B.CreateOr(B.CreateShl(B.CreateZExt(Own, Bits), Member.second), All);
    }
  return All;
}

Value *AsmCall::fromBits(Value *Bits, Type *To) {
  Bits = B.CreateZExtOrTrunc(Bits, B.getIntNTy(std::max(bitsOf(To), 1U)));
  if (!To->isAggregateType())
    return B.CreateBitOrPointerCast(B.CreateBitCast(Bits, withoutPointers(To, Layout)), To);
  Value *All = PoisonValue::get(To);
  for (auto [Index, Member] : enumerate(membersOf(To, Layout)))
    if (bitsOf(Member.first))
      All = B.CreateInsertValue(All, fromBits(B.CreateLShr(Bits, Member.second), Member.first),
                                Index);
  return All;
}

Value *AsmCall::convert(Value *V, Type *To) {
  return V->getType() == To ? V : fromBits(toBits(V), To);
}

Value *AsmCall::rebuild() {
  SmallVector<std::string> Codes;
  SmallVector<Type *> Results, Parameters;
  SmallVector<Value *> Arguments;
  SmallVector<AttributeSet> Attributes;
  for (const AsmOperand &O : Operands) {
    Codes.push_back(O.Prefix + O.Code);
    if (O.Result)
      Results.push_back(O.Result);
    if (O.Argument) {
      Arguments.push_back(O.Argument);
      Parameters.push_back(O.Argument->getType());
      Attributes.push_back(O.Attributes);
    }
  }
  Type *Returned = Results.empty()       ? B.getVoidTy()
                   : Results.size() == 1 ? Results[0]
                                         : StructType::get(B.getContext(), Results);
  SmallVector<OperandBundleDef> Bundles;
  Old.getOperandBundlesAsDefs(Bundles);
  CallInst *New =
      B.CreateCall(InlineAsm::get(FunctionType::get(Returned, Parameters, false), Text,
                                  join(Codes, ","), Asm.hasSideEffects() || isa<CallBrInst>(Old),
                                  Asm.isAlignStack(), Asm.getDialect(), Asm.canThrow()),
                   Arguments, Bundles);
  New->copyMetadata(Old, {LLVMContext::MD_dbg, B.getContext().getMDKindID("srcloc")});
  New->setAttributes(
      AttributeList::get(B.getContext(), Old.getAttributes().getFnAttrs(), {}, Attributes));

  Value *Whole = Old.getType()->isStructTy() ? PoisonValue::get(Old.getType()) : nullptr;
  Value *Last = nullptr;
  unsigned Taken = 0, Given = 0;
  for (const AsmOperand &O : Operands) {
    if (!O.Result)
      continue;
    Last = Results.size() == 1 ? New : B.CreateExtractValue(New, Taken++);
    if (!O.Wanted)
      continue;
    Value *Result = O.IsLaneMask
                        ? B.CreateIntrinsic(Intrinsic::amdgcn_inverse_ballot, O.Result, Last)
                        : convert(Last, O.Wanted);
    if (O.StoredTo)
      B.CreateStore(Result, O.StoredTo);
    else
      Whole = Old.getType()->isStructTy() ? B.CreateInsertValue(Whole, Result, Given++) : Result;
  }
  if (Whole)
    Old.replaceAllUsesWith(Whole);
  return Last;
}

bool AsmCall::finish() {
  if (Changed) {
    rebuild();
    Old.eraseFromParent();
  }
  return Changed;
}
