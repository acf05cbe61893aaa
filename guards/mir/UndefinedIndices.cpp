// The wavesel-guard-undefined-indices pass. When LLVM expands an indexed read of VGPRs, it forgets
// that the index was undefined, which the verifier refuses. Any register will do, so this takes M0.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

constexpr unsigned IndexAt = 2;

bool mend(MachineFunction &MF, const Gpu &G) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getNumOperands() <= IndexAt)
        continue;
      MachineOperand &Index = MI.getOperand(IndexAt);
      if (Index.isReg() && Index.isUndef() &&
          G.TII.getName(MI.getOpcode()).starts_with("V_INDIRECT_REG_READ_GPR_IDX")) {
        Index.setReg(Phys::M0);
        Changed = true;
      }
    }
  return Changed;
}

using GuardUndefinedIndicesPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardUndefinedIndicesPass> Registration("wavesel-guard-undefined-indices",
                                                     "wavesel undefined index guard");

} // namespace

Pass *wavesel::createGuardUndefinedIndicesPass() { return new GuardUndefinedIndicesPass; }
