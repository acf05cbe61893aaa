// The wavesel-guard-strict-waterfalls pass. A waterfall loop ends when it has turned every lane
// off. In a strict mode it would pick the same lane for ever, so this refuses it there.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/StrictModes.h"

#include "llvm/IR/DiagnosticInfo.h"

using namespace wavesel;

namespace {

bool refuse(MachineFunction &MF, const Gpu &G) {
  SmallPtrSet<const MachineBasicBlock *, 4> Headers;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.terminators())
      if (MI.getOpcode() == SI_WATERFALL_LOOP)
        Headers.insert(MI.getOperand(0).getMBB());
  if (Headers.empty())
    return false;
  for (const MachineInstr *MI : strictInstructions(MF, G))
    if (Headers.contains(MI->getParent())) {
      const Function &F = MF.getFunction();
      F.getContext().diagnose(DiagnosticInfoUnsupported(
          F,
          "an operand that must be uniform diverges, so a strict mode cannot compute this; pass "
          "its result through llvm.amdgcn.set.inactive",
          MI->getDebugLoc()));
      break;
    }
  return false;
}

using GuardStrictWaterfallsPass = GuardPass<refuse, Preserves::All>;
RegisterPass<GuardStrictWaterfallsPass> Registration("wavesel-guard-strict-waterfalls",
                                                     "wavesel strict waterfall guard");

} // namespace

Pass *wavesel::createGuardStrictWaterfallsPass() { return new GuardStrictWaterfallsPass; }
