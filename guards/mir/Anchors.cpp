// The wavesel-guard-anchors pass. Where two addresses add constants to one 64-bit value,
// si-load-store-opt keeps one sum and puts the difference into the other's offset field. It does
// that also if the operand is only one word of the sum, or if the field moves an address in LDS
// too. It does not look through a copy.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

bool isLongSum(const MachineRegisterInfo &MRI, Register R) {
  const MachineInstr *Pair = R.isVirtual() ? MRI.getUniqueVRegDef(R) : nullptr;
  if (!Pair || !Pair->isRegSequence())
    return false;
  const MachineInstr *Low = MRI.getUniqueVRegDef(Pair->getOperand(1).getReg());
  return Low && Low->getOpcode() == V_ADD_CO_U32_e64;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorMemory))
        continue;
      const bool CopiesLds =
          MI.mayLoad() && MI.mayStore() && G.TII.getName(MI.getOpcode()).contains("_LDS_");
      for (MachineOperand &MO : MI.all_uses())
        if ((CopiesLds || MO.getSubReg()) && isLongSum(MRI, MO.getReg())) {
          const Register Hidden = MRI.cloneVirtualRegister(MO.getReg());
          BuildMI(MBB, MI, MI.getDebugLoc(), G.TII.get(COPY), Hidden).addUse(MO.getReg());
          MO.setReg(Hidden);
          Changed = true;
        }
    }
  return Changed;
}

using GuardAnchorsPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardAnchorsPass> Registration("wavesel-guard-anchors",
                                            "wavesel address anchor guard");

} // namespace

Pass *wavesel::createGuardAnchorsPass() { return new GuardAnchorsPass; }
