// The wavesel-guard-indices pass. LLVM takes two accesses with the same registers and different
// offsets for disjoint, also where the VGPR is an index to one and an offset to the other, or where
// a format makes one wider than its value. It does not ask that of one with two memory operands.
// Joining two accesses leaves one operand again.

#include "gisel/target/CachePolicy.h"
#include "gisel/target/Encodings.h"
#include "gisel/target/Memory.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;

namespace {

bool hasIndex(const MachineInstr &MI, const Gpu &G) {
  if (G.TII.getName(MI.getOpcode()).contains("_IDXEN"))
    return true;
  if (!G.has(HasGfx1250Insts))
    return false;
  const auto Backwards = reverse(MI.explicit_operands());
  const auto Policy = find_if(Backwards, [](const MachineOperand &MO) { return MO.isImm(); });
  return Policy != Backwards.end() && Policy->getImm() & ScaledOffset;
}

bool hasFormat(const MachineInstr &MI, const Gpu &G) {
  return G.TII.getName(MI.getOpcode()).contains("_FORMAT_");
}

bool mend(MachineFunction &MF, const Gpu &G) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorMemory) && MI.hasOneMemOperand() &&
          !memoryOf(MI).isInvariant() && (hasIndex(MI, G) || hasFormat(MI, G))) {
        MI.addMemOperand(MF, MI.memoperands().front());
        Changed = true;
      }
  return Changed;
}

using GuardIndicesPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardIndicesPass> Registration("wavesel-guard-indices", "wavesel buffer index guard");

} // namespace

Pass *wavesel::createGuardIndicesPass() { return new GuardIndicesPass; }
