// The wavesel-guard-mode-moves pass. si-wqm turns the copy that marks a whole-wave value into a
// move of VGPRs. By then the coalescer may have allowed AGPRs for its registers, and they stay
// allowed.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasMaiInsts))
    return false;
  MachineRegisterInfo &MRI = MF.getRegInfo();
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB) {
      if (!is_contained({V_MOV_B32_e32, V_MOV_B64_PSEUDO}, MI.getOpcode()))
        continue;
      for (const MachineOperand &MO : MI.explicit_operands())
        if (MO.isReg() && MO.getReg().isVirtual() && G.hasAgprs(*MRI.getRegClass(MO.getReg())))
          if (const TargetRegisterClass *Allowed = MI.getRegClassConstraintEffect(
                  MO.getOperandNo(), MRI.getRegClass(MO.getReg()), &G.TII, &G.TRI))
            MRI.setRegClass(MO.getReg(), Allowed);
    }
  return true;
}

using GuardModeMovesPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardModeMovesPass> Registration("wavesel-guard-mode-moves",
                                              "wavesel whole-wave move guard");

} // namespace

Pass *wavesel::createGuardModeMovesPass() { return new GuardModeMovesPass; }
