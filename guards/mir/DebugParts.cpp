// The wavesel-guard-debug-parts pass. The allocator of -O0 forgets which part of a tuple holds a
// variable, in its registers and in its stack slot. No location is better than a wrong one.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

bool mend(MachineFunction &MF, const Gpu &) {
  if (MF.getTarget().getOptLevel() != CodeGenOptLevel::None || !MF.getFunction().getSubprogram())
    return false;
  auto IsPart = [](const MachineOperand &MO) { return MO.isReg() && MO.getSubReg(); };
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isDebugValue() && any_of(MI.debug_operands(), IsPart))
        MI.setDebugValueUndef();
  return true;
}

using GuardDebugPartsPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardDebugPartsPass> Registration("wavesel-guard-debug-parts",
                                               "wavesel debug part guard");

} // namespace

Pass *wavesel::createGuardDebugPartsPass() { return new GuardDebugPartsPass; }
