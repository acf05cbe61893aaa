// The wavesel-guard-denormals pass. A function that flushes denormal inputs must take them for
// zeros, but LLVM folds an intrinsic of constants as if it did not. An operand can become a
// constant in the very pass that folds, so this marks the calls as ones that are not to be folded.
// LLVM also takes numbers that compare equal to differ at most in a zero's sign, and so drops a
// choice between them that has `nsz`. This takes the flag away.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace {

bool mayBeDenormal(const Value &V) {
  const auto *Number = dyn_cast<ConstantFP>(&V);
  return V.getType()->isFPOrFPVectorTy() && (!Number || Number->getValue().isDenormal());
}

bool choosesByEquality(const Instruction &I) {
  const auto *Test = isa<SelectInst>(I) ? dyn_cast<FCmpInst>(I.getOperand(0)) : nullptr;
  return Test && Test->isEquality();
}

bool mend(Function &F) {
  const bool FlushesFloats = F.getDenormalMode(APFloat::IEEEsingle()).Input != DenormalMode::IEEE;
  const bool FlushesOthers = F.getDenormalMode(APFloat::IEEEdouble()).Input != DenormalMode::IEEE;
  if (!FlushesFloats && !FlushesOthers)
    return false;
  auto MayBeFlushed = [&](const Value *V) {
    return mayBeDenormal(*V) &&
           (V->getType()->getScalarType()->isFloatTy() ? FlushesFloats : FlushesOthers);
  };
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->doesNotAccessMemory() && any_of(Call->args(), MayBeFlushed))
      Call->addFnAttr(Attribute::NoBuiltin);
    else if (choosesByEquality(I) && MayBeFlushed(&I))
      I.setHasNoSignedZeros(false);
  return true;
}

using GuardDenormalsPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardDenormalsPass> Registration("wavesel-guard-denormals", "wavesel denormal guard");

} // namespace

Pass *wavesel::createGuardDenormalsPass() { return new GuardDenormalsPass; }
