// The wavesel-guard-expert-mode pass. In gfx12's expert scheduling mode, memory instructions and
// the vector unit no longer wait for each other, and LLVM leaves out some of the waits that must
// make up for that. The mode only promises speed, so this keeps a function in the usual one.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/IR/Function.h"

using namespace llvm;
using namespace wavesel;

namespace {

constexpr StringLiteral ExpertMode = "amdgpu-expert-scheduling-mode";

bool mend(Function &F) {
  if (!F.hasFnAttribute(ExpertMode))
    return false;
  F.removeFnAttr(ExpertMode);
  return true;
}

using GuardExpertModePass = IrGuardPass<mend>;
RegisterPass<GuardExpertModePass> Registration("wavesel-guard-expert-mode",
                                               "wavesel expert scheduling guard");

} // namespace

Pass *wavesel::createGuardExpertModePass() { return new GuardExpertModePass; }
