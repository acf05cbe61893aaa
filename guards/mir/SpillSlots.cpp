// The wavesel-hide-spill-slots and wavesel-show-spill-slots passes. LLVM's
// amdgpu-rewrite-agpr-copy-mfma replaces spill slots by the VGPRs that it has freed. A slot may be
// read where nothing has written it, or hold several values in turn, and a virtual register may do
// neither. The pass spares a slot that is named outside spills, so a KILL names all while it runs.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/SlotIndexes.h"

using namespace wavesel;

namespace {

void hide(MachineFunction &MF, const Gpu &G, SlotIndexes &Indexes) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  MachineInstr *Marker = nullptr;
  for (const int Slot : seq(Frame.getObjectIndexEnd())) {
    if (!Frame.isSpillSlotObjectIndex(Slot) || Frame.isDeadObjectIndex(Slot))
      continue;
    if (!Marker) {
      Marker = BuildMI(MF.front(), MF.front().begin(), DebugLoc(), G.TII.get(TargetOpcode::KILL));
      Indexes.insertMachineInstrInMaps(*Marker);
    }
    Marker->addOperand(MachineOperand::CreateFI(Slot));
  }
}

void show(MachineFunction &MF, const Gpu &, SlotIndexes &Indexes) {
  if (MF.front().empty())
    return;
  if (MachineInstr &First = MF.front().front();
      First.isKill() && any_of(First.operands(), std::mem_fn(&MachineOperand::isFI))) {
    Indexes.removeMachineInstrFromMaps(First);
    First.eraseFromParent();
  }
}

template <auto Step> struct SpillSlotsPass : MachineFunctionPass {
  static inline char ID;
  SpillSlotsPass() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<GpuCache>();
    AU.addRequired<SlotIndexesWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    const Gpu &G = getAnalysis<GpuCache>().of(MF);
    if (!G.has(HasGfx90aInsts))
      return false;
    Step(MF, G, getAnalysis<SlotIndexesWrapperPass>().getSI());
    return true;
  }
};

RegisterPass<SpillSlotsPass<hide>> Hide("wavesel-hide-spill-slots", "wavesel spill slot guard");
RegisterPass<SpillSlotsPass<show>> Show("wavesel-show-spill-slots", "wavesel spill slot release");

} // namespace

Pass *wavesel::createHideSpillSlotsPass() { return new SpillSlotsPass<hide>; }
Pass *wavesel::createShowSpillSlotsPass() { return new SpillSlotsPass<show>; }
