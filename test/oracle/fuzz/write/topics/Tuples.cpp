// Vectors of whole words that stay in variables, so that phis carry them between both vector files.

#include "test/oracle/fuzz/write/Writer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace wavesel::oracle {

char Writer::vectorFile() { return T.Target->has("+mai-insts") && R.percent(80) ? 'a' : 'v'; }

/// Gives a variable what \p Change makes of its value, or of another.
void Writer::changeVariable(function_ref<Value *(Value *)> Change) {
  AllocaInst *Slot = cast<AllocaInst>(R.pick(Variables).V);
  Type *Ty = Slot->getAllocatedType();
  Value *New = Change(R.percent(70) ? B.CreateLoad(Ty, Slot) : value(Ty));
  B.CreateStore(New, Slot);
  Uniform = false;
  if (R.percent(30))
    define(New);
}

void Writer::tuplePassage() {
  changeVariable([&](Value *Old) -> Value * {
    Type *Ty = Old->getType();
    // Launch bounds may leave too few registers for a long operand.
    if (!fillsBytes(Ty) || bytes(Ty) % 4 || bytes(Ty) > (T.has(Topic::Launch) ? 32 : 128) ||
        Ty->getScalarSizeInBits() > 64 || !isPowerOf2_32(Ty->getScalarSizeInBits()) ||
        (bytes(Ty) > 32 && !isPowerOf2_32(bytes(Ty))))
      return Old;
    const std::string Constraints = {'=', vectorFile(), ',', '0'};
    return B.CreateCall(InlineAsm::get(FunctionType::get(Ty, Ty, false), "", Constraints,
                                       /*hasSideEffects=*/R.percent(50)),
                        Old);
  });
}

/// Takes a run of another variable's elements, one of them throughout, or a few here and there.
void Writer::tupleSplice() {
  changeVariable([&](Value *Old) {
    auto *Ty = dyn_cast<FixedVectorType>(Old->getType());
    auto *Slot = cast<AllocaInst>(R.pick(Variables).V);
    auto *FromTy = dyn_cast<FixedVectorType>(Slot->getAllocatedType());
    if (!Ty || !FromTy || FromTy->getElementType() != Ty->getElementType())
      return Old;
    Value *From = B.CreateLoad(FromTy, Slot);
    const unsigned Length = FromTy->getNumElements(), Start = R.below(Length);
    const unsigned Stride = R.pick({0, 1, 1, 1, 3}), Kept = R.pick({0, 0, 50});
    for (unsigned At = 0; At < Ty->getNumElements(); ++At)
      if (!R.percent(Kept))
        Old = B.CreateInsertElement(
            Old,
            Kept && R.percent(30) ? constant(Ty->getElementType())
                                  : B.CreateExtractElement(From, (Start + At * Stride) % Length),
            At);
    return Old;
  });
}

/// Drives what is live out of a file's first registers.
void Writer::clobber() {
  SmallVector<std::string> Names;
  const char File = vectorFile();
  for (unsigned Number = R.below(4); Number < 24; ++Number)
    Names.push_back(("~{" + Twine(File) + Twine(Number) + "}").str());
  B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), false), "", join(Names, ","),
                              /*hasSideEffects=*/true));
}

} // namespace wavesel::oracle
