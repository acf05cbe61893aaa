// The wavesel-hold-skips and wavesel-release-skips passes. si-pre-emit-peephole drops the jump over
// a short branch that no lane takes, as if nothing there had an effect. But a matrix product writes
// all lanes, whatever EXEC says. LLVM keeps the jump over a wait, so such a block has one
// meanwhile.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

/// si-insert-waitcnts has left none of this kind.
constexpr Opcode Marker = S_WAITCNT_soft;

bool hold(MachineFunction &MF, const Gpu &G) {
  auto IsProduct = [](const MachineInstr &MI) {
    return opcodeHas(MI.getOpcode(), OpcodeFact::IsMatrixProduct);
  };
  if (!G.has(HasMaiInsts) && !G.has(HasGfx11Insts))
    return false;
  for (MachineBasicBlock &MBB : drop_begin(MF))
    if (any_of(MBB.instrs(), IsProduct))
      BuildMI(MBB, MBB.begin(), DebugLoc(), G.TII.get(Marker)).addImm(0);
  return true;
}

bool release(MachineFunction &MF, const Gpu &) {
  for (MachineBasicBlock &MBB : MF)
    if (!MBB.empty() && MBB.front().getOpcode() == Marker)
      MBB.front().eraseFromParent();
  return true;
}

using HoldSkipsPass = GuardPass<hold, Preserves::All>;
using ReleaseSkipsPass = GuardPass<release, Preserves::All>;
RegisterPass<HoldSkipsPass> Holding("wavesel-hold-skips", "wavesel skipped product guard");
RegisterPass<ReleaseSkipsPass> Releasing("wavesel-release-skips",
                                         "wavesel skipped product guard's end");

} // namespace

Pass *wavesel::createHoldSkipsPass() { return new HoldSkipsPass; }
Pass *wavesel::createReleaseSkipsPass() { return new ReleaseSkipsPass; }
