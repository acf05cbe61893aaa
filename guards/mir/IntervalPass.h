// The pass round a guard on MIR that keeps the live intervals up to date.

#ifndef WAVESEL_GUARDS_MIR_INTERVALPASS_H
#define WAVESEL_GUARDS_MIR_INTERVALPASS_H

#include "gisel/pass/GpuCache.h"

#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

namespace wavesel {

/// \p Mend says whether it may have changed the function.
template <bool (*Mend)(MachineFunction &, const Gpu &, LiveIntervals &)>
struct IntervalPass : MachineFunctionPass {
  static inline char ID;
  IntervalPass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<GpuCache>();
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    return Mend(MF, getAnalysis<GpuCache>().of(MF),
                getAnalysis<LiveIntervalsWrapperPass>().getLIS());
  }
};

} // namespace wavesel

#endif
