// The pass round a guard on MIR that needs no analysis.

#ifndef WAVESEL_GUARDS_MIR_GUARDPASS_H
#define WAVESEL_GUARDS_MIR_GUARDPASS_H

#include "gisel/pass/GpuCache.h"

#include "llvm/CodeGen/MachineFunctionPass.h"

namespace wavesel {

/// Which of LLVM's analyses still hold after a guard.
enum class Preserves : uint8_t { Nothing, Cfg, All };

/// \p Mend says whether it may have changed the function.
template <bool (*Mend)(MachineFunction &, const Gpu &), Preserves What>
struct GuardPass : MachineFunctionPass {
  static inline char ID;
  GuardPass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<GpuCache>();
    if (What == Preserves::Cfg)
      AU.setPreservesCFG();
    if (What == Preserves::All)
      AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    return Mend(MF, getAnalysis<GpuCache>().of(MF));
  }
};

} // namespace wavesel

#endif
