// The wavesel-hold-ranges and wavesel-release-ranges passes. si-opt-vgpr-liverange lets one arm of
// a branch use the VGPRs that only the other reads, since their lanes differ. A strict mode writes
// all lanes. That pass leaves out a function with `optnone`, so one with a strict mode has it
// meanwhile.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/StrictModes.h"

using namespace wavesel;

namespace {

constexpr StringLiteral Held = "wavesel-ranges-held";

bool hold(MachineFunction &MF, const Gpu &) {
  auto HasStrictMode = [](const MachineBasicBlock &MBB) { return any_of(MBB, asksForStrictMode); };
  Function &F = MF.getFunction();
  if (MF.size() > 1 && !F.hasOptNone() && any_of(MF, HasStrictMode)) {
    F.addFnAttr(Attribute::OptimizeNone);
    F.addFnAttr(Held);
  }
  return false;
}

bool release(MachineFunction &MF, const Gpu &) {
  if (Function &F = MF.getFunction(); F.hasFnAttribute(Held)) {
    F.removeFnAttr(Attribute::OptimizeNone);
    F.removeFnAttr(Held);
  }
  return false;
}

using HoldRangesPass = GuardPass<hold, Preserves::All>;
using ReleaseRangesPass = GuardPass<release, Preserves::All>;
RegisterPass<HoldRangesPass> Holding("wavesel-hold-ranges", "wavesel strict range guard");
RegisterPass<ReleaseRangesPass> Releasing("wavesel-release-ranges",
                                          "wavesel strict range guard's end");

} // namespace

Pass *wavesel::createHoldRangesPass() { return new HoldRangesPass; }
Pass *wavesel::createReleaseRangesPass() { return new ReleaseRangesPass; }
