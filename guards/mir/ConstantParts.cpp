// The wavesel-guard-constant-parts pass. si-shrink-instructions folds a move's whole constant into
// an operand that reads only a part of it. It does not look through a copy, so this adds one.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

bool mend(MachineFunction &MF, const Gpu &G) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  if (!MRI.isSSA())
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &Move : MBB) {
      if (!Move.isMoveImmediate() || !regAt(Move, 0).isVirtual())
        continue;
      const Register Whole = regAt(Move, 0);
      SmallVector<MachineOperand *> Parts;
      for (MachineOperand &Use : MRI.use_nodbg_operands(Whole))
        if (Use.getSubReg() && !Use.getParent()->isTransient())
          Parts.push_back(&Use);
      if (Parts.empty())
        continue;
      const Register Copy = MRI.cloneVirtualRegister(Whole);
      BuildMI(MBB, std::next(MachineBasicBlock::iterator(Move)), Move.getDebugLoc(),
              G.TII.get(COPY), Copy)
          .addUse(Whole);
      for (MachineOperand *Use : Parts)
        Use->setReg(Copy);
      Changed = true;
    }
  return Changed;
}

using GuardConstantPartsPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardConstantPartsPass> Registration("wavesel-guard-constant-parts",
                                                  "wavesel constant part guard");

} // namespace

Pass *wavesel::createGuardConstantPartsPass() { return new GuardConstantPartsPass; }
