// The wavesel-guard-active-lanes pass. si-wqm puts the saved EXEC in the place that V_SET_INACTIVE
// keeps for it, but the operand stays undefined. So the allocator does not reload it there.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

constexpr unsigned MaskAt = 5;

/// The saved EXEC lives until the mode ends, so its live range covers the new read.
bool mend(MachineFunction &MF, const Gpu &) {
  auto SavesExec = [](const MachineInstr &MI) { return MI.getOpcode() == ENTER_STRICT_WWM; };
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == V_SET_INACTIVE_B32 &&
          any_of(MF.getRegInfo().def_instructions(regAt(MI, MaskAt)), SavesExec))
        MI.getOperand(MaskAt).setIsUndef(false);
  return true;
}

using GuardActiveLanesPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardActiveLanesPass> Registration("wavesel-guard-active-lanes",
                                                "wavesel active lane guard");

} // namespace

Pass *wavesel::createGuardActiveLanesPass() { return new GuardActiveLanesPass; }
