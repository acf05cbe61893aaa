// The wavesel-guard-joins pass. Where lanes meet again, LLVM puts its copies and spills of VGPRs
// after the write of EXEC, unless an instruction that it does not know stands before that. SGPRs
// are allocated first, and may leave a repeated constant or load there. This marks those as known.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

/// Only the VGPRs are still virtual.
bool isScalarWork(const MachineInstr &MI, const Gpu &G) {
  if (!MI.getNumExplicitDefs() || any_of(MI.operands(), [](const MachineOperand &MO) {
        return MO.isReg() && MO.getReg().isVirtual();
      }))
    return false;
  const TargetRegisterClass *RC = G.TRI.getPhysRegBaseClass(regAt(MI, 0).asMCReg());
  return RC && G.isScalar(*RC);
}

/// After a branch or a loop, before an `else`, and after a waterfall loop.
bool turnsLanesOn(const MachineInstr &MI) {
  return is_contained(
      {S_OR_B32, S_OR_B64, S_OR_SAVEEXEC_B32, S_OR_SAVEEXEC_B64, S_MOV_B32, S_MOV_B64},
      MI.getOpcode());
}

bool mend(MachineFunction &MF, const Gpu &G) {
  for (MachineBasicBlock &MBB : MF) {
    SmallVector<MachineInstr *, 4> Unknown;
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      if (MI.modifiesRegister(Phys::EXEC, &G.TRI)) {
        if (!turnsLanesOn(MI))
          break;
        for (MachineInstr *Above : Unknown)
          Above->setFlag(MachineInstr::LRSplit);
        Unknown.clear();
      } else if (!G.TII.isBasicBlockPrologue(MI)) {
        if (!isScalarWork(MI, G))
          break;
        Unknown.push_back(&MI);
      }
    }
  }
  return true;
}

using GuardJoinsPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardJoinsPass> Registration("wavesel-guard-joins", "wavesel join guard");

} // namespace

Pass *wavesel::createGuardJoinsPass() { return new GuardJoinsPass; }
