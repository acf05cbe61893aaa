// The wavesel-guard-agpr-phis pass. On gfx908, where two phis take the same part of a tuple of
// AGPRs, si-fold-operands passes it through VGPRs. It reads the part with a 32-bit move whatever
// its size, and puts that right behind the tuple's definition, even among phis. The pass also
// writes AGPRs straight from SGPRs, which this GPU cannot do. A plain copy serves for either move.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

bool isIllegalMove(const MachineInstr &MI, const Gpu &G) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  if (MI.getOpcode() == V_ACCVGPR_WRITE_B32_e64) {
    const MachineOperand &From = MI.getOperand(1);
    return From.isReg() && From.getReg().isVirtual() && G.isScalar(*MRI.getRegClass(From.getReg()));
  }
  return MI.getOpcode() == V_ACCVGPR_READ_B32_e64 &&
         MRI.getTargetRegisterInfo()->getRegSizeInBits(MI.getOperand(0).getReg(), MRI) > 32;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasMaiInsts) || G.has(HasGfx90aInsts))
    return false;
  for (MachineBasicBlock &MBB : MF) {
    const MachineBasicBlock::iterator Body = MBB.getFirstNonPHI();
    for (MachineInstr &MI : make_early_inc_range(make_range(Body, MBB.end())))
      if (MI.isPHI())
        MBB.splice(Body, &MBB, MI);
      else if (isIllegalMove(MI, G))
        MI.setDesc(G.TII.get(TargetOpcode::COPY));
  }
  return true;
}

using GuardAgprPhisPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardAgprPhisPass> Registration("wavesel-guard-agpr-phis", "wavesel AGPR phi guard");

} // namespace

Pass *wavesel::createGuardAgprPhisPass() { return new GuardAgprPhisPass; }
