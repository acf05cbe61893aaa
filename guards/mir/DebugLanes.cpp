// The wavesel-guard-debug-lanes pass. If only a DBG_VALUE names a part of a tuple, the coalescer
// tracks all the parts that any tuple may have. This computes such a tuple's liveness again.

#include "guards/mir/Passes.h"

#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace {

struct GuardDebugLanesPass : MachineFunctionPass {
  static inline char ID;
  GuardDebugLanesPass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.getFunction().getSubprogram())
      return false;
    LiveIntervals &LIS = getAnalysis<LiveIntervalsWrapperPass>().getLIS();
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
};

RegisterPass<GuardDebugLanesPass> Registration("wavesel-guard-debug-lanes",
                                               "wavesel debug lane guard");

} // namespace

Pass *wavesel::createGuardDebugLanesPass() { return new GuardDebugLanesPass; }
