// The wavesel-guard-sdwa pass. LLVM's si-peephole-sdwa lets a select take a field of an SGPR. On
// gfx9 that is one scalar too many, since the select also reads VCC. It also lets a float be a
// field with its sign extended, which the encoder leaves out. This runs after it.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

void moveToVgpr(MachineOperand &Source, const Gpu &G, MachineRegisterInfo &MRI) {
  MachineInstr &User = *Source.getParent();
  const Register Moved = MRI.createVirtualRegister(G.regClass(Class::VGPR_32));
  BuildMI(*User.getParent(), User, User.getDebugLoc(), G.TII.get(V_MOV_B32_e32), Moved)
      .addReg(Source.getReg(), {}, Source.getSubReg());
  Source.setReg(Moved);
  Source.setSubReg(0);
}

/// Each source follows its modifiers, and the operands that pick their fields come last.
bool extendFloats(MachineInstr &MI, const Gpu &G, MachineRegisterInfo &MRI) {
  constexpr int64_t ExtendsSign = 1 << 4, FirstHalf = 4, WholeWord = 6;
  const MCInstrDesc &Desc = MI.getDesc();
  const unsigned First = Desc.getNumDefs() + 1;
  const unsigned Sources = Desc.operands()[First + 2].RegClass < 0 ? 1 : 2;
  bool Changed = false;
  for (const unsigned I : seq(Sources)) {
    MachineOperand &Source = MI.getOperand(First + 2 * I), &Mods = MI.getOperand(First + 2 * I - 1),
                   &Field = MI.getOperand(Desc.getNumOperands() - Sources + I);
    if (!(Mods.getImm() & ExtendsSign) || Field.getImm() == WholeWord)
      continue;
    const int64_t Bits = Field.getImm() < FirstHalf ? 8 : 16;
    const Register Extended = MRI.createVirtualRegister(G.regClass(Class::VGPR_32));
    BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), G.TII.get(V_BFE_I32_e64), Extended)
        .addReg(Source.getReg(), {}, Source.getSubReg())
        .addImm(Field.getImm() % FirstHalf * Bits)
        .addImm(Bits);
    Source.setReg(Extended);
    Source.setSubReg(0);
    Mods.setImm(Mods.getImm() & ~ExtendsSign);
    Field.setImm(WholeWord);
    Changed = true;
  }
  return Changed;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasSdwa))
    return false;
  const bool HasNarrowBus = G.has(HasSdwaScalar) && !G.has(HasGfx10Insts);
  MachineRegisterInfo &MRI = MF.getRegInfo();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (opcodeHas(MI.getOpcode(), OpcodeFact::TakesFloatFields))
        Changed |= extendFloats(MI, G, MRI);
      if (!HasNarrowBus || MI.getOpcode() != V_CNDMASK_B32_sdwa)
        continue;
      for (MachineOperand &MO : MI.explicit_uses())
        if (MO.isReg() && MO.getReg().isVirtual() && G.isScalar(*MRI.getRegClass(MO.getReg()))) {
          moveToVgpr(MO, G, MRI);
          Changed = true;
        }
    }
  return Changed;
}

using GuardSdwaPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardSdwaPass> Registration("wavesel-guard-sdwa", "wavesel SDWA guard");

} // namespace

Pass *wavesel::createGuardSdwaPass() { return new GuardSdwaPass; }
