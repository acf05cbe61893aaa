// The wavesel-hide-ors and wavesel-show-ors passes. LLVM's si-fold-operands folds a 32-bit `or` of
// x and all ones to x. The ones can come to light after selection, even within that pass. It folds
// no instruction that has a live implicit result, so each `or` has one while the pass runs.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

bool isOr(const MachineInstr &MI) {
  return is_contained({S_OR_B32, V_OR_B32_e32, V_OR_B32_e64}, MI.getOpcode());
}

bool hide(MachineFunction &MF, const Gpu &) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_filter_range(MBB, isOr))
      MI.addOperand(MF, MachineOperand::CreateReg(Register(), /*isDef=*/true, /*isImp=*/true));
  return true;
}

bool show(MachineFunction &MF, const Gpu &) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_filter_range(MBB, isOr))
      if (const MachineOperand &Last = *std::prev(MI.operands_end()); !Last.getReg())
        MI.removeOperand(Last.getOperandNo());
  return true;
}

using HideOrsPass = GuardPass<hide, Preserves::All>;
using ShowOrsPass = GuardPass<show, Preserves::All>;
RegisterPass<HideOrsPass> Hiding("wavesel-hide-ors", "wavesel all-ones guard");
RegisterPass<ShowOrsPass> Showing("wavesel-show-ors", "wavesel all-ones guard's end");

} // namespace

Pass *wavesel::createHideOrsPass() { return new HideOrsPass; }
Pass *wavesel::createShowOrsPass() { return new ShowOrsPass; }
