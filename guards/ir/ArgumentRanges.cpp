// The wavesel-guard-argument-ranges pass. LLVM loads a kernel's narrow argument as part of a word,
// and gives that load the argument's range, which is not valid IR. This drops such ranges.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace {

bool mend(Function &F) {
  if (!F.hasKernelCallingConv())
    return false;
  bool Changed = false;
  for (Argument &Parameter : F.args())
    if (Parameter.hasAttribute(Attribute::Range) &&
        F.getDataLayout().getTypeSizeInBits(Parameter.getType()) < 32) {
      Parameter.removeAttr(Attribute::Range);
      Changed = true;
    }
  return Changed;
}

using GuardArgumentRangesPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardArgumentRangesPass> Registration("wavesel-guard-argument-ranges",
                                                   "wavesel argument range guard");

} // namespace

Pass *wavesel::createGuardArgumentRangesPass() { return new GuardArgumentRangesPass; }
