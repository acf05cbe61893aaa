// The wavesel-guard-false-cures pass. LLVM takes some things that are no instruction for the end of
// a hazard. Registers are allocated and scheduling is over, so they can go.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

bool unmask(MachineInstr &MI, const Gpu &G) {
  // A hint counts as the scalar instruction that frees a scalar load's address.
  if (is_contained(
          {SCHED_BARRIER, SCHED_GROUP_BARRIER, IGLP_OPT, WAVE_BARRIER, SI_MASKED_UNREACHABLE},
          MI.getOpcode()) &&
      G.has(HasSmemToVectorWriteHazard)) {
    MI.eraseFromParent();
    return true;
  }
  // A copy, a constant, a spill or a restore of one word of VCC claims to write both. LLVM ignores
  // such a claim to other SGPRs.
  if (!G.has(HasGfx11) || G.isWave32() || MI.isMetaInstruction() || MI.isBundle() ||
      MI.isInlineAsm() || MI.getDesc().hasImplicitDefOfPhysReg(Phys::VCC))
    return false;
  const unsigned Before = MI.getNumOperands();
  for (unsigned I = Before; I-- > MI.getNumExplicitOperands();)
    if (const MachineOperand &MO = MI.getOperand(I);
        MO.isReg() && MO.isDef() && MO.getReg() == Phys::VCC)
      MI.removeOperand(I);
  return MI.getNumOperands() != Before;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      Changed |= unmask(MI, G);
  return Changed;
}

using GuardFalseCuresPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardFalseCuresPass> Registration("wavesel-guard-false-cures",
                                               "wavesel false cure guard");

} // namespace

Pass *wavesel::createGuardFalseCuresPass() { return new GuardFalseCuresPass; }
