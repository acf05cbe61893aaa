// The wavesel-guard-undefined-parts pass. A block may read a part of a tuple and then leave it
// undefined. Whenever LLVM computes that part's live range anew, it can take it for undefined at
// the block's start too, and drops the copies that read it. This defines the part at the block's
// end.

#include "guards/mir/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace {

/// The parts that enter \p MBB and end in it, while others go on.
LaneBitmask endingIn(MachineBasicBlock &MBB, const LiveInterval &Tuple, const LiveIntervals &LIS) {
  LaneBitmask Parts;
  if (!LIS.isLiveInToMBB(Tuple, &MBB) || !LIS.isLiveOutOfMBB(Tuple, &MBB))
    return Parts;
  const auto Exit = MBB.getFirstTerminator();
  const SlotIndex End =
      Exit == MBB.end() ? LIS.getMBBEndIdx(&MBB).getPrevSlot() : LIS.getInstructionIndex(*Exit);
  for (const LiveInterval::SubRange &Part : Tuple.subranges())
    if (LIS.isLiveInToMBB(Part, &MBB) && !Part.liveAt(End))
      Parts |= Part.LaneMask;
  return Parts;
}

void defineAtEnd(MachineBasicBlock &MBB, Register Tuple, LaneBitmask Parts, LiveIntervals &LIS) {
  const MachineFunction &MF = *MBB.getParent();
  const TargetSubtargetInfo &ST = MF.getSubtarget();
  SmallVector<unsigned> Indices;
  ST.getRegisterInfo()->getCoveringSubRegIndexes(MF.getRegInfo().getRegClass(Tuple), Parts,
                                                 Indices);
  const MCInstrDesc &Anything = ST.getInstrInfo()->get(TargetOpcode::IMPLICIT_DEF);
  for (const unsigned Index : Indices)
    LIS.InsertMachineInstrInMaps(
        *BuildMI(MBB, MBB.getFirstTerminator(), DebugLoc(), Anything).addDef(Tuple, {}, Index));
}

struct GuardUndefinedPartsPass : MachineFunctionPass {
  static inline char ID;
  GuardUndefinedPartsPass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    LiveIntervals &LIS = getAnalysis<LiveIntervalsWrapperPass>().getLIS();
    SetVector<Register> Changed;
    for (MachineBasicBlock &MBB : MF) {
      SmallSetVector<Register, 16> Begun;
      for (const MachineInstr &MI : MBB)
        for (const MachineOperand &Def : MI.all_defs())
          if (Def.isUndef() && Def.getReg().isVirtual())
            Begun.insert(Def.getReg());
      for (const Register Tuple : Begun)
        if (const LaneBitmask Parts = endingIn(MBB, LIS.getInterval(Tuple), LIS); Parts.any()) {
          defineAtEnd(MBB, Tuple, Parts, LIS);
          Changed.insert(Tuple);
        }
    }
    for (const Register Tuple : Changed) {
      LIS.removeInterval(Tuple);
      LIS.createAndComputeVirtRegInterval(Tuple);
    }
    return !Changed.empty();
  }
};

RegisterPass<GuardUndefinedPartsPass> Registration("wavesel-guard-undefined-parts",
                                                   "wavesel undefined part guard");

} // namespace

Pass *wavesel::createGuardUndefinedPartsPass() { return new GuardUndefinedPartsPass; }
