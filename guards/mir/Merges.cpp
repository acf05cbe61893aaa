// The wavesel-guard-statuses and wavesel-guard-merged-loads passes. When si-load-store-opt joins
// two loads, it asks only the earlier one whether it returns a status, and how it is aligned.

#include "gisel/target/Encodings.h"
#include "gisel/target/Memory.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

/// The result of an image load with a status starts as zeros, in an implicit operand. A copy of
/// its descriptor makes it unlike any other load. One of a sample's address would not be safe,
/// since that is read in lanes that are off.
bool hideStatuses(MachineFunction &MF, const Gpu &G) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (none_of(MI.implicit_operands(),
                  [](const MachineOperand &MO) { return MO.isReg() && MO.isTied(); }) ||
          !G.TII.getName(MI.getOpcode()).starts_with("IMAGE_"))
        continue;
      MachineRegisterInfo &MRI = MF.getRegInfo();
      MachineOperand &Descriptor = *find_if(MI.explicit_uses(), [&](const MachineOperand &MO) {
        return G.isScalar(*MRI.getRegClass(MO.getReg()));
      });
      const Register Hidden = MRI.cloneVirtualRegister(Descriptor.getReg());
      BuildMI(MBB, MI, MI.getDebugLoc(), G.TII.get(COPY), Hidden)
          .addUse(Descriptor.getReg(), getUndefRegState(Descriptor.isUndef()));
      Descriptor.setReg(Hidden);
      Changed = true;
    }
  return Changed;
}

/// With XNACK, a load that crosses a page may be replayed after writing part of its result.
bool keepAddresses(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasXnackSupport) || G.ST.getFeatureString().contains("-xnack"))
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (opcodeHas(MI.getOpcode(), OpcodeFact::IsScalarLoad) && MI.hasOneMemOperand() &&
          MI.getNumExplicitDefs() && memoryOf(MI).getAlign() < bytesOf(memoryOf(MI))) {
        MI.getOperand(0).setIsEarlyClobber();
        Changed = true;
      }
  return Changed;
}

using GuardStatusesPass = GuardPass<hideStatuses, Preserves::Cfg>;
RegisterPass<GuardStatusesPass> Statuses("wavesel-guard-statuses", "wavesel image status guard");

using GuardMergedLoadsPass = GuardPass<keepAddresses, Preserves::Cfg>;
RegisterPass<GuardMergedLoadsPass> MergedLoads("wavesel-guard-merged-loads",
                                               "wavesel merged load guard");

} // namespace

Pass *wavesel::createGuardStatusesPass() { return new GuardStatusesPass; }
Pass *wavesel::createGuardMergedLoadsPass() { return new GuardMergedLoadsPass; }
