// The wavesel-hide-splats and wavesel-show-splats passes. LLVM's si-fold-operands follows a tuple
// of equal constants through copies. If one goes to a physical register, the constant reaches every
// reader of that register, whatever it holds by then. So such a copy is a KILL while the pass runs.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

bool fillsPhysical(const MachineInstr &MI, unsigned Opcode) {
  return MI.getOpcode() == Opcode && regAt(MI, 0).isPhysical() && MI.getNumOperands() > 1 &&
         regAt(MI, 1).isVirtual();
}

/// The pass itself may yet find that the tuple's words are constants.
bool mayBeSplat(Register R, const Gpu &G, const MachineRegisterInfo &MRI) {
  const Register Origin = G.TRI.lookThruCopyLike(R, &MRI);
  const MachineInstr *Def = Origin.isVirtual() ? MRI.getVRegDef(Origin) : nullptr;
  return Def && Def->isRegSequence();
}

bool takesConstants(const MachineOperand &Use) {
  return !Use.isImplicit() && !Use.getParent()->isInlineAsm();
}

bool hide(MachineFunction &MF, const Gpu &G) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (fillsPhysical(MI, COPY) && mayBeSplat(regAt(MI, 1), G, MRI) &&
          any_of(MRI.use_nodbg_operands(regAt(MI, 0)), takesConstants))
        MI.setDesc(G.TII.get(TargetOpcode::KILL));
  return true;
}

bool show(MachineFunction &MF, const Gpu &G) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (fillsPhysical(MI, TargetOpcode::KILL))
        MI.setDesc(G.TII.get(COPY));
  return true;
}

using HideSplatsPass = GuardPass<hide, Preserves::All>;
using ShowSplatsPass = GuardPass<show, Preserves::All>;
RegisterPass<HideSplatsPass> Hiding("wavesel-hide-splats", "wavesel splat guard");
RegisterPass<ShowSplatsPass> Showing("wavesel-show-splats", "wavesel splat guard's end");

} // namespace

Pass *wavesel::createHideSplatsPass() { return new HideSplatsPass; }
Pass *wavesel::createShowSplatsPass() { return new ShowSplatsPass; }
