// The wavesel-guard-agpr-writes pass. On gfx908 amdgpu-pre-ra-optimizations makes a copy of an AGPR
// read the VGPR that was written to it. It does not ask what else defines either register, and can
// leave the live ranges stale. It looks only for the instruction, so this makes that a plain copy.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasMaiInsts) || G.has(HasGfx90aInsts))
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == V_ACCVGPR_WRITE_B32_e64 && MI.getOperand(1).isReg()) {
        MI.setDesc(G.TII.get(TargetOpcode::COPY));
        Changed = true;
      }
  return Changed;
}

using GuardAgprWritesPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardAgprWritesPass> Registration("wavesel-guard-agpr-writes",
                                               "wavesel AGPR write guard");

} // namespace

Pass *wavesel::createGuardAgprWritesPass() { return new GuardAgprWritesPass; }
