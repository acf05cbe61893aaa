// The wavesel-guard-debug-parts and wavesel-guard-unnamed-parts passes. Two of LLVM's passes forget
// which part of a tuple holds a variable. No location is better than a wrong one.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

/// The allocator of -O0 forgets every part, in registers and in stack slots.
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

/// A tuple that is only used in parts is cut to size. A part that only a variable names is then
/// taken for the whole, and so is its liveness.
bool forgetUnnamedParts(MachineFunction &MF, const Gpu &) {
  if (!MF.getFunction().getSubprogram())
    return false;
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (const unsigned Index : seq(MRI.getNumVirtRegs())) {
    const Register R = Register::index2VirtReg(Index);
    SmallDenseSet<unsigned, 8> Named;
    for (const MachineOperand &MO : MRI.reg_nodbg_operands(R))
      Named.insert(MO.getSubReg());
    if (Named.empty() || Named.contains(0))
      continue;
    SmallVector<MachineInstr *> Lost;
    for (MachineOperand &MO : MRI.use_operands(R))
      if (MO.getParent()->isDebugValue() && !Named.contains(MO.getSubReg()))
        Lost.push_back(MO.getParent());
    for (MachineInstr *Value : Lost)
      Value->setDebugValueUndef();
  }
  return true;
}

using GuardUnnamedPartsPass = GuardPass<forgetUnnamedParts, Preserves::All>;
RegisterPass<GuardUnnamedPartsPass> Unnamed("wavesel-guard-unnamed-parts",
                                            "wavesel unnamed part guard");
using GuardDebugPartsPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardDebugPartsPass> Registration("wavesel-guard-debug-parts",
                                               "wavesel debug part guard");

} // namespace

Pass *wavesel::createGuardDebugPartsPass() { return new GuardDebugPartsPass; }
Pass *wavesel::createGuardUnnamedPartsPass() { return new GuardUnnamedPartsPass; }
