// The wavesel-guard-partial-loads pass. LLVM repeats a long scalar load in place of a spill, and
// only the part that is needed. It adds that part's bytes to the offset, although before gfx8 the
// offset counts words, and although the sum may not fit. It repeats only invariant loads.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

bool partsAreMisplaced(const MachineInstr &MI, const Gpu &G) {
  constexpr int64_t LastPart = 48;
  // No GPU from gfx8 on has a lower limit.
  constexpr int64_t HighestOffset = maxUIntN(20);
  return is_contained({S_LOAD_DWORDX8_IMM, S_LOAD_DWORDX16_IMM}, MI.getOpcode()) &&
         (!G.has(HasGfx8Insts) || MI.getOperand(2).getImm() + LastPart > HighestOffset);
}

bool mend(MachineFunction &MF, const Gpu &G) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (!partsAreMisplaced(MI, G))
        continue;
      SmallVector<MachineMemOperand *, 2> Memory(MI.memoperands());
      for (MachineMemOperand *&MMO : Memory)
        MMO = MF.getMachineMemOperand(MMO, MMO->getFlags() & ~MachineMemOperand::MOInvariant);
      MI.setMemRefs(MF, Memory);
      Changed = true;
    }
  return Changed;
}

using GuardPartialLoadsPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardPartialLoadsPass> Registration("wavesel-guard-partial-loads",
                                                 "wavesel partial load guard");

} // namespace

Pass *wavesel::createGuardPartialLoadsPass() { return new GuardPartialLoadsPass; }
