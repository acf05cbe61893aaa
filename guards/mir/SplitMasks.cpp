// The wavesel-guard-split-masks pass. A constant of 64 bits may take two moves, each of which says
// that it writes the whole pair. LLVM's si-pre-emit-peephole then takes the last word for the whole
// lane mask, and decides a branch by it. This lets such a move name only the word that it writes.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

using namespace wavesel;

namespace {

bool looksLikeWholeMask(const MachineInstr &MI) {
  return MI.getOpcode() == S_MOV_B32 && MI.getOperand(1).isImm() &&
         is_contained({0, -1}, MI.getOperand(1).getImm());
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (G.isWave32())
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    if (none_of(MBB.terminators(), branchesOnVcc))
      continue;
    for (MachineInstr &MI : make_filter_range(MBB, looksLikeWholeMask))
      for (const unsigned I : reverse(seq(MI.getNumExplicitOperands(), MI.getNumOperands())))
        if (const MachineOperand &Pair = MI.getOperand(I);
            Pair.isReg() && Pair.isDef() && G.TRI.isSuperRegister(regAt(MI, 0), Pair.getReg())) {
          MI.removeOperand(I);
          Changed = true;
        }
  }
  return Changed;
}

using GuardSplitMasksPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardSplitMasksPass> Registration("wavesel-guard-split-masks",
                                               "wavesel split mask guard");

} // namespace

Pass *wavesel::createGuardSplitMasksPass() { return new GuardSplitMasksPass; }
