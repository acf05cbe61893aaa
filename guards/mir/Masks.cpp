// The wavesel-guard-masks pass. LLVM's si-lower-control-flow shortens a nest of scalar `and` or
// `or` that repeats a source. It may drop the wrong one, leave liveness wrong, or crash. It also
// takes any vector instruction's result to have only the lanes that reach a loop's exit. This runs
// before it and hides such an instruction, by giving its result an earlier, dead definition.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

bool isLogic(const MachineInstr &MI) {
  return is_contained({S_AND_B32, S_AND_B64, S_OR_B32, S_OR_B64}, MI.getOpcode());
}

/// The result of the inner instruction, if LLVM would shorten \p MI.
Register findNest(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  SmallVector<const MachineOperand *, 4> Leaves;
  Register Inner;
  for (const MachineOperand &MO : MI.explicit_uses()) {
    if (!MO.isReg() || !MO.getReg().isVirtual()) {
      Leaves.push_back(&MO);
      continue;
    }
    const MachineInstr *Def = MRI.getUniqueVRegDef(MO.getReg());
    if (!Def || Def->getParent() != MI.getParent() ||
        (!Def->isFullCopy() && Def->getOpcode() != MI.getOpcode()))
      continue;
    const size_t Before = Leaves.size();
    for (const MachineOperand &Leaf : Def->explicit_uses())
      if (Leaf.isReg())
        Leaves.push_back(&Leaf);
    if (Leaves.size() == Before + 2)
      Inner = MO.getReg();
  }
  auto Same = [&](unsigned A, unsigned B) { return Leaves[A]->isIdenticalTo(*Leaves[B]); };
  return Leaves.size() == 3 && (Same(0, 1) || Same(0, 2) || Same(1, 2)) ? Inner : Register();
}

/// The lanes that leave at \p Break, if LLVM would keep inactive ones among them: the mask is read
/// from a lane, or lanes are demoted after it is made.
Register findLooseExit(const MachineInstr &Break, const MachineRegisterInfo &MRI) {
  const MachineOperand &Leaving = Break.getOperand(1);
  const MachineInstr *Def = Leaving.isReg() ? MRI.getUniqueVRegDef(Leaving.getReg()) : nullptr;
  if (!Def || Def->getParent() != Break.getParent() ||
      !opcodeHas(Def->getOpcode(), OpcodeFact::IsVectorAlu))
    return {};
  const bool IsLoose =
      !opcodeHas(Def->getOpcode(), OpcodeFact::WritesLaneMasks) ||
      any_of(make_range(Def->getIterator(), Break.getIterator()),
             [](const MachineInstr &MI) { return MI.getOpcode() == SI_DEMOTE_I1; });
  return IsLoose ? Leaving.getReg() : Register();
}

Register findHidden(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  if (MI.getOpcode() == SI_IF_BREAK)
    return findLooseExit(MI, MRI);
  return isLogic(MI) ? findNest(MI, MRI) : Register();
}

bool mend(MachineFunction &MF, const Gpu &G) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (const Register Inner = findHidden(MI, MF.getRegInfo())) {
        BuildMI(MBB, defOf(MF.getRegInfo(), Inner), DebugLoc(), G.TII.get(IMPLICIT_DEF))
            .addDef(Inner, RegState::Dead);
        Changed = true;
      }
  return Changed;
}

using GuardMasksPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardMasksPass> Registration("wavesel-guard-masks", "wavesel mask guard");

} // namespace

Pass *wavesel::createGuardMasksPass() { return new GuardMasksPass; }
