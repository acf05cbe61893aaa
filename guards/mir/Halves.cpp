// The wavesel-guard-halves pass. RDNA runs a vector instruction of a wave64 as two of 32 lanes, so
// AMD's manuals forbid its lane mask to overwrite an SGPR that it reads ("Wave64 Destination
// Restrictions"). LLVM's allocator does not know that. This runs once operands are folded.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

/// Whether \p MI has an SGPR where a VGPR could be. A carry is none: each half has its own word.
bool readsScalarData(const MachineInstr &MI, const Gpu &G, const MachineRegisterInfo &MRI) {
  return any_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
    if (!MO.isReg() || !MO.getReg().isVirtual() || !G.isScalar(*MRI.getRegClass(MO.getReg())))
      return false;
    const TargetRegisterClass *Allowed = G.TII.getRegClass(MI.getDesc(), MO.getOperandNo());
    return Allowed && G.hasVgprs(*Allowed);
  });
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasGfx10Insts) || G.isWave32())
    return false;
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  auto IsMask = [&](Register R) {
    return R.isVirtual() ? G.isScalar(*MRI.getRegClass(R)) && G.TRI.getRegSizeInBits(R, MRI) == 64
                         : R == G.vcc();
  };
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      for (MachineOperand &Result : MI.all_defs())
        if (IsMask(Result.getReg()) && readsScalarData(MI, G, MRI)) {
          Result.setIsEarlyClobber();
          Changed = true;
        }
  return Changed;
}

using GuardHalvesPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardHalvesPass> Registration("wavesel-guard-halves", "wavesel wave64 guard");

} // namespace

Pass *wavesel::createGuardHalvesPass() { return new GuardHalvesPass; }
