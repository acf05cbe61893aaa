// The wavesel-guard-components pass. si-optimize-exec-masking-pre-ra deletes dead inline assembly
// at a kernel's end. If that was the last reader of a phi, the phi's live range falls apart, which
// LLVM does not allow. This gives each piece a register.

#include "guards/mir/IntervalPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace wavesel;

namespace {

bool mend(MachineFunction &MF, const Gpu &, LiveIntervals &LIS) {
  if (!MF.hasInlineAsm())
    return false;
  SmallVector<LiveInterval *> Pieces;
  for (const unsigned Index : seq(MF.getRegInfo().getNumVirtRegs()))
    if (const Register R = Register::index2VirtReg(Index); LIS.hasInterval(R)) {
      Pieces.clear();
      LIS.splitSeparateComponents(LIS.getInterval(R), Pieces);
    }
  return true;
}

using GuardComponentsPass = IntervalPass<mend>;
RegisterPass<GuardComponentsPass> Registration("wavesel-guard-components",
                                               "wavesel live range guard");

} // namespace

Pass *wavesel::createGuardComponentsPass() { return new GuardComponentsPass; }
