// The wavesel-guard-components pass. si-optimize-exec-masking-pre-ra deletes dead inline assembly
// at a kernel's end. If that was the last reader of a phi, the phi's live range falls apart, which
// LLVM does not allow. This gives each piece a register.

#include "guards/mir/Passes.h"

#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace {

struct GuardComponentsPass : MachineFunctionPass {
  static inline char ID;
  GuardComponentsPass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!MF.hasInlineAsm())
      return false;
    LiveIntervals &LIS = getAnalysis<LiveIntervalsWrapperPass>().getLIS();
    SmallVector<LiveInterval *> Pieces;
    for (const unsigned Index : seq(MF.getRegInfo().getNumVirtRegs()))
      if (const Register R = Register::index2VirtReg(Index); LIS.hasInterval(R)) {
        Pieces.clear();
        LIS.splitSeparateComponents(LIS.getInterval(R), Pieces);
      }
    return true;
  }
};

RegisterPass<GuardComponentsPass> Registration("wavesel-guard-components",
                                               "wavesel live range guard");

} // namespace

Pass *wavesel::createGuardComponentsPass() { return new GuardComponentsPass; }
