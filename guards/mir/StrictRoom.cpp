// The wavesel-guard-strict-room pass. si-pre-allocate-wwm-regs cannot spill, and crashes if no VGPR
// is left for a value of a strict mode. This makes its choices first, and says so instead.

#include "gisel/pass/GpuCache.h"
#include "guards/mir/Passes.h"
#include "guards/mir/StrictModes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/RegisterClassInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace wavesel;

namespace {

SmallSetVector<Register, 16> strictValues(MachineFunction &MF, const Gpu &G) {
  SmallSetVector<Register, 16> Values;
  for (const MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    bool IsStrict = false;
    for (const MachineInstr &MI : *MBB) {
      if (startsStrictMode(MI))
        IsStrict = true;
      else if (endsStrictMode(MI))
        IsStrict = false;
      if (!IsStrict)
        continue;
      for (const MachineOperand &Def : MI.defs())
        if (Def.getReg().isVirtual() && G.hasVgprs(*MF.getRegInfo().getRegClass(Def.getReg())))
          Values.insert(Def.getReg());
    }
  }
  return Values;
}

struct GuardStrictRoomPass : MachineFunctionPass {
  static inline char ID;
  GuardStrictRoomPass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<GpuCache>();
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.addRequired<VirtRegMapWrapperLegacy>();
    AU.addRequired<LiveRegMatrixWrapperLegacy>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    const auto Values = strictValues(MF, getAnalysis<GpuCache>().of(MF));
    if (Values.empty())
      return false;
    const MachineRegisterInfo &MRI = MF.getRegInfo();
    LiveIntervals &LIS = getAnalysis<LiveIntervalsWrapperPass>().getLIS();
    LiveRegMatrix &Matrix = getAnalysis<LiveRegMatrixWrapperLegacy>().getLRM();
    RegisterClassInfo Classes;
    Classes.runOnMachineFunction(MF);
    for (const Register R : Values) {
      const ArrayRef<MCPhysReg> Order = Classes.getOrder(MRI.getRegClass(R));
      const auto *Free = find_if(Order, [&](MCPhysReg Candidate) {
        return !MRI.isPhysRegUsed(Candidate, /*SkipRegMaskTest=*/true) &&
               Matrix.checkInterference(LIS.getInterval(R), Candidate) == LiveRegMatrix::IK_Free;
      });
      if (Free == Order.end())
        reportFatalUsageError("the whole-wave values of '" + MF.getName() +
                              "' cannot be spilled, and do not fit its budget of VGPRs");
      Matrix.assign(LIS.getInterval(R), *Free);
    }
    for (const Register R : Values)
      Matrix.unassign(LIS.getInterval(R));
    return false;
  }
};

RegisterPass<GuardStrictRoomPass> Registration("wavesel-guard-strict-room",
                                               "wavesel strict room guard");

} // namespace

Pass *wavesel::createGuardStrictRoomPass() { return new GuardStrictRoomPass; }
