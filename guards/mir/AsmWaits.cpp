// The wavesel-guard-asm-waits pass. si-insert-waitcnts skips the implicit operands of whatever may
// access memory, and inline assembly has its clobbers and named results there. This makes them
// explicit.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

bool showOperands(MachineInstr &Asm) {
  bool Changed = false;
  for (MachineOperand &MO : Asm.all_defs())
    if (MO.isImplicit() && Asm.findInlineAsmFlagIdx(MO.getOperandNo()) >= 0) {
      MO.setImplicit(false);
      Changed = true;
    }
  return Changed;
}

bool mend(MachineFunction &MF, const Gpu &) {
  bool Changed = false;
  if (MF.hasInlineAsm())
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        Changed |= MI.isInlineAsm() && MI.mayLoadOrStore() && showOperands(MI);
  return Changed;
}

using GuardAsmWaitsPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardAsmWaitsPass> Registration("wavesel-guard-asm-waits",
                                             "wavesel inline assembly wait guard");

} // namespace

Pass *wavesel::createGuardAsmWaitsPass() { return new GuardAsmWaitsPass; }
