// The wavesel-guard-debug-lanes pass. If only a DBG_VALUE names a part of a tuple, the coalescer
// tracks all the parts that any tuple may have. This computes such a tuple's liveness again.

#include "guards/mir/IntervalPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace wavesel;

namespace {

bool mend(MachineFunction &MF, const Gpu &, LiveIntervals &LIS) {
  if (!MF.getFunction().getSubprogram())
    return false;
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (const unsigned Index : seq(MRI.getNumVirtRegs())) {
    const Register R = Register::index2VirtReg(Index);
    auto IsBeyond = [&](const LiveInterval::SubRange &Part) {
      return (Part.LaneMask & ~MRI.getMaxLaneMaskForVReg(R)).any();
    };
    if (LIS.hasInterval(R) && any_of(LIS.getInterval(R).subranges(), IsBeyond)) {
      LIS.removeInterval(R);
      LIS.createAndComputeVirtRegInterval(R);
    }
  }
  return true;
}

using GuardDebugLanesPass = IntervalPass<mend>;
RegisterPass<GuardDebugLanesPass> Registration("wavesel-guard-debug-lanes",
                                               "wavesel debug lane guard");

} // namespace

Pass *wavesel::createGuardDebugLanesPass() { return new GuardDebugLanesPass; }
