// The wavesel-guard-lengths pass. The loop that LLVM makes of a copy or a fill counts in the type
// of the length, which is unsigned, and then uses the count as a signed index. This widens a length
// whose top bit may be set. It also lets LLVM make that loop of a long inline copy or fill, which
// would else be unrolled whole.

#include "guards/ir/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace {

constexpr unsigned LengthOperand = 2;
/// Without alignment, each byte takes two instructions.
constexpr uint64_t MostUnrolledBytes = 4096;

/// `inline` only forbids a call of the C library, which the target never makes.
bool allowLoop(MemIntrinsic &Call) {
  const std::optional<APInt> Length = Call.getLengthInBytes();
  if (!Call.isForceInlined() || !Length || Length->ule(MostUnrolledBytes))
    return false;
  SmallVector<Type *, 3> Types;
  Intrinsic::getIntrinsicSignature(Call.getCalledFunction(), Types);
  Call.setCalledFunction(Intrinsic::getOrInsertDeclaration(
      Call.getModule(), isa<MemSetInst>(Call) ? Intrinsic::memset : Intrinsic::memcpy, Types));
  return true;
}

bool widenLength(CallInst &Call) {
  const DataLayout &DL = Call.getDataLayout();
  Value *Length = Call.getArgOperand(LengthOperand);
  const unsigned Bits = Length->getType()->getIntegerBitWidth();
  // A length cannot exceed the smaller of the two address spaces.
  const bool FillsAnIndex = any_of(Call.args(), [&](const Value *V) {
    return V->getType()->isPointerTy() && DL.getIndexTypeSizeInBits(V->getType()) <= Bits;
  });
  if (FillsAnIndex || isKnownNonNegative(Length, DL))
    return false;

  IRBuilder<> B(&Call);
  SmallVector<Type *, 3> Types;
  Intrinsic::getIntrinsicSignature(Call.getCalledFunction(), Types);
  Types.back() = B.getIntNTy(Bits < 32 ? 32 : 64);
  Call.setCalledFunction(
      Intrinsic::getOrInsertDeclaration(Call.getModule(), Call.getIntrinsicID(), Types));
  Call.setArgOperand(LengthOperand, B.CreateZExt(Length, Types.back()));
  Call.removeParamAttr(LengthOperand, Attribute::Range);
  return true;
}

struct GuardLengthsPass : ModulePass {
  static inline char ID;
  GuardLengthsPass() : ModulePass(ID) {}

  bool runOnModule(Module &M) override {
    bool Changed = false;
    for (Function &F : M)
      if (F.isIntrinsic())
        for (User *Call : make_early_inc_range(F.users())) {
          if (auto *Memory = dyn_cast<MemIntrinsic>(Call))
            Changed |= allowLoop(*Memory);
          if (isa<MemIntrinsic, MemSetPatternInst>(Call))
            Changed |= widenLength(*cast<CallInst>(Call));
        }
    return Changed;
  }
};

RegisterPass<GuardLengthsPass> Registration("wavesel-guard-lengths", "wavesel length guard");

} // namespace

Pass *wavesel::createGuardLengthsPass() { return new GuardLengthsPass; }
