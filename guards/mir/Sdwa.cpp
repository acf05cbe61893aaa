// The wavesel-guard-sdwa pass. LLVM's si-peephole-sdwa lets a select take a field of an SGPR. On
// gfx9 that is one scalar too many, since the select also reads VCC. This runs after it.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

void moveToVgpr(MachineOperand &Source, const Gpu &G, MachineRegisterInfo &MRI) {
  MachineInstr &User = *Source.getParent();
  const Register Moved = MRI.createVirtualRegister(G.regClass(Class::VGPR_32));
  BuildMI(*User.getParent(), User, User.getDebugLoc(), G.TII.get(V_MOV_B32_e32), Moved)
      .addReg(Source.getReg(), {}, Source.getSubReg());
  Source.setReg(Moved);
  Source.setSubReg(0);
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasSdwaScalar) || G.has(HasGfx10Insts))
    return false;
  MachineRegisterInfo &MRI = MF.getRegInfo();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() != V_CNDMASK_B32_sdwa)
        continue;
      for (MachineOperand &MO : MI.explicit_uses())
        if (MO.isReg() && MO.getReg().isVirtual() && G.isScalar(*MRI.getRegClass(MO.getReg()))) {
          moveToVgpr(MO, G, MRI);
          Changed = true;
        }
    }
  return Changed;
}

using GuardSdwaPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardSdwaPass> Registration("wavesel-guard-sdwa", "wavesel SDWA guard");

} // namespace

Pass *wavesel::createGuardSdwaPass() { return new GuardSdwaPass; }
