// The wavesel-guard-lane-holders pass. LLVM spills SGPRs to the lanes of a few VGPRs. If it must
// split such a holder at the start of a block, it may store it after its range has ended, and then
// deletes every write to it. So where the VGPRs do not suffice, holders pass between blocks in
// memory.

#include "guards/mir/Passes.h"

#include "gisel/pass/GpuCache.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

using Accesses = SmallVector<MachineInstr *, 0>;

/// With the instructions that name each, in the function's order.
MapVector<Register, Accesses> findHolders(MachineFunction &MF) {
  MapVector<Register, Accesses> Holders;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.getOpcode() == SI_SPILL_S32_TO_VGPR || MI.getOpcode() == SI_RESTORE_S32_FROM_VGPR)
        if (const Register R = regAt(MI, MI.getOpcode() == SI_RESTORE_S32_FROM_VGPR); R.isVirtual())
          Holders[R].push_back(&MI);
  return Holders;
}

/// Between the allocations all VGPRs are reserved but those for the holders.
bool allFit(const MapVector<Register, Accesses> &Holders, const MachineFunction &MF,
            LiveIntervals &LIS, const Gpu &G) {
  BitVector Unfit = G.TRI.getReservedRegs(MF);
  for (const Register Holder : Holders.keys())
    if (BitVector Kept; LIS.checkRegMaskInterference(LIS.getInterval(Holder), Kept))
      Unfit |= Kept.flip();
  return G.countAllocatable(Class::VGPR_32, Unfit) >= Holders.size();
}

/// Gives the accesses of one block a register of their own.
void keepWithinBlock(ArrayRef<MachineInstr *> InBlock, Register Holder, int Slot,
                     LiveIntervals &LIS, const Gpu &G) {
  MachineBasicBlock &MBB = *InBlock.front()->getParent();
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  const Register Local = MRI.cloneVirtualRegister(Holder);
  const TargetRegisterClass *RC = MRI.getRegClass(Holder);
  MachineInstr *LastWrite = nullptr;
  for (MachineInstr *MI : InBlock) {
    MI->substituteRegister(Holder, Local, 0, G.TRI);
    if (MI->getOpcode() == SI_SPILL_S32_TO_VGPR)
      LastWrite = MI;
  }
  G.TII.loadRegFromStackSlot(MBB, InBlock.front(), Local, Slot, RC, Register());
  LIS.InsertMachineInstrInMaps(*InBlock.front()->getPrevNode());
  if (LastWrite) {
    G.TII.storeRegToStackSlot(MBB, std::next(LastWrite->getIterator()), Local, /*isKill=*/false,
                              Slot, RC, Register());
    LIS.InsertMachineInstrInMaps(*LastWrite->getNextNode());
  }
  MRI.clearKillFlags(Local);
  LIS.createAndComputeVirtRegInterval(Local);
}

void keepInMemory(Register Holder, ArrayRef<MachineInstr *> All, MachineFunction &MF,
                  LiveIntervals &LIS, const Gpu &G) {
  const int Slot = MF.getFrameInfo().CreateSpillStackObject(4, Align(4));
  while (!All.empty()) {
    const ArrayRef<MachineInstr *> InBlock =
        All.take_while([&](MachineInstr *MI) { return MI->getParent() == All[0]->getParent(); });
    keepWithinBlock(InBlock, Holder, Slot, LIS, G);
    All = All.drop_front(InBlock.size());
  }
  // Only its IMPLICIT_DEF is left.
  for (MachineInstr &Def : make_early_inc_range(MF.getRegInfo().def_instructions(Holder))) {
    LIS.RemoveMachineInstrFromMaps(Def);
    Def.eraseFromParent();
  }
  LIS.removeInterval(Holder);
}

struct GuardLaneHoldersPass : MachineFunctionPass {
  static inline char ID;
  GuardLaneHoldersPass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<GpuCache>();
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.addRequired<VirtRegMapWrapperLegacy>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    // The allocator of -O0 splits nothing.
    if (!MF.getFrameInfo().hasStackObjects() ||
        MF.getTarget().getOptLevel() == CodeGenOptLevel::None)
      return false;
    const Gpu &G = getAnalysis<GpuCache>().of(MF);
    LiveIntervals &LIS = getAnalysis<LiveIntervalsWrapperPass>().getLIS();
    const MapVector<Register, Accesses> Holders = findHolders(MF);
    if (Holders.empty() || allFit(Holders, MF, LIS, G))
      return false;
    for (const auto &[Holder, All] : Holders)
      if (!LIS.intervalIsInOneMBB(LIS.getInterval(Holder)))
        keepInMemory(Holder, All, MF, LIS, G);
    getAnalysis<VirtRegMapWrapperLegacy>().getVRM().grow();
    return true;
  }
};

RegisterPass<GuardLaneHoldersPass> Registration("wavesel-guard-lane-holders",
                                                "wavesel lane holder guard");

} // namespace

Pass *wavesel::createGuardLaneHoldersPass() { return new GuardLaneHoldersPass; }
