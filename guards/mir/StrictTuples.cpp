// The wavesel-guard-strict-tuples pass. Two tuples with a part in common may be coalesced. If a
// strict mode reads one, si-wqm then computes the other's parts in inactive lanes too, loads
// included. This gives the tuples of a strict mode parts of their own.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

SmallSetVector<MachineInstr *, 16> strictInstructions(MachineFunction &MF) {
  SmallSetVector<MachineInstr *, 16> Strict;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (is_contained({STRICT_WWM, STRICT_WQM}, MI.getOpcode()))
        Strict.insert(&MI);
  for (size_t Next = 0; Next < Strict.size(); ++Next)
    if (Strict[Next]->getOpcode() != V_SET_INACTIVE_B32)
      for (const MachineOperand &MO : Strict[Next]->all_uses())
        if (MachineInstr *Def =
                MO.getReg().isVirtual() ? MF.getRegInfo().getVRegDef(MO.getReg()) : nullptr)
          Strict.insert(Def);
  return Strict;
}

bool mayBeShared(const MachineOperand &Part, const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = Part.isUndef() ? nullptr : MRI.getVRegDef(Part.getReg());
  return Def && !Def->isImplicitDef() &&
         (Part.getSubReg() || !MRI.hasOneNonDBGUse(Part.getReg()) || Def->isTransient() ||
          Def->getParent() != Part.getParent()->getParent());
}

/// A real move is not coalesced.
void separateParts(MachineInstr &Tuple, const Gpu &G, MachineRegisterInfo &MRI) {
  auto Make = [&](unsigned Opcode, Register Result) {
    return BuildMI(*Tuple.getParent(), Tuple, Tuple.getDebugLoc(), G.TII.get(Opcode), Result);
  };
  SmallVector<MachineOperand> Parts;
  for (unsigned I = 1; I < Tuple.getNumOperands(); I += 2) {
    const MachineOperand &Part = Tuple.getOperand(I), &Place = Tuple.getOperand(I + 1);
    const unsigned Words = G.TRI.getSubRegIdxSize(Place.getImm()) / 32;
    if (!Words || !mayBeShared(Part, MRI)) {
      Parts.append({Part, Place});
      continue;
    }
    const bool IsScalar = G.isScalar(*MRI.getRegClass(Part.getReg()));
    const TargetRegisterClass *RC = G.regClass(IsScalar ? Bank::Scalar : Bank::Vector, 32);
    for (unsigned Word = 0; Word < Words; ++Word) {
      const unsigned Within = Words > 1 ? Subregisters[1][Word] : 0;
      const Register Old = MRI.createVirtualRegister(RC), New = MRI.createVirtualRegister(RC);
      Make(COPY, Old).addUse(Part.getReg(), {},
                             G.TRI.composeSubRegIndices(Part.getSubReg(), Within));
      Make(IsScalar ? S_MOV_B32 : V_MOV_B32_e32, New).addUse(Old);
      Parts.append({MachineOperand::CreateReg(New, /*isDef=*/false),
                    MachineOperand::CreateImm(G.TRI.composeSubRegIndices(Place.getImm(), Within))});
    }
  }
  Make(REG_SEQUENCE, regAt(Tuple, 0)).add(Parts);
  Tuple.eraseFromParent();
}

bool mend(MachineFunction &MF, const Gpu &G) {
  bool Changed = false;
  for (MachineInstr *MI : strictInstructions(MF))
    if (MI->isRegSequence()) {
      separateParts(*MI, G, MF.getRegInfo());
      Changed = true;
    }
  return Changed;
}

using GuardStrictTuplesPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardStrictTuplesPass> Registration("wavesel-guard-strict-tuples",
                                                 "wavesel strict tuple guard");

} // namespace

Pass *wavesel::createGuardStrictTuplesPass() { return new GuardStrictTuplesPass; }
