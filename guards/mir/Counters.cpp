// The wavesel-guard-counters pass. si-insert-waitcnts has a wrong picture of what is in flight in
// three cases. This gives it waits that it cannot drop, or that make its picture true.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

/// Operands of `s_waitcnt` on gfx9. The one for LDS means the same on gfx10.
constexpr int64_t UntilMemoryIsDone = 0x0f70, UntilLdsIsDone = 0xc07f;

constexpr struct {
  Opcode Droppable, Firm;
  bool IsForImages = false;
} Waits[] = {{S_WAITCNT_soft, S_WAITCNT},
             {S_WAITCNT_VSCNT_soft, S_WAITCNT_VSCNT},
             {S_WAIT_LOADCNT_soft, S_WAIT_LOADCNT},
             {S_WAIT_STORECNT_soft, S_WAIT_STORECNT},
             {S_WAIT_DSCNT_soft, S_WAIT_DSCNT},
             {S_WAIT_KMCNT_soft, S_WAIT_KMCNT},
             {S_WAIT_XCNT_soft, S_WAIT_XCNT},
             {S_WAIT_SAMPLECNT_soft, S_WAIT_SAMPLECNT, true},
             {S_WAIT_BVHCNT_soft, S_WAIT_BVHCNT, true}};

/// LLVM does not count a write-back of the cache, and so drops the wait for it. It does count a
/// copy to LDS among the accesses to LDS, which is harmless only if none of those is older.
bool addWaits(MachineBasicBlock &MBB, const Gpu &G) {
  bool Changed = false;
  auto Add = [&](MachineBasicBlock::iterator At, unsigned Opcode, int64_t Counts) {
    BuildMI(MBB, At, MBB.findDebugLoc(At), G.TII.get(Opcode)).addImm(Counts);
    Changed = true;
  };
  for (MachineInstr &MI : MBB.instrs()) {
    if (!opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorMemory))
      continue;
    const MachineBasicBlock::iterator At(getBundleStart(MI.getIterator()));
    if (MI.getOpcode() == BUFFER_WBL2)
      Add(std::next(At), S_WAITCNT, UntilMemoryIsDone);
    else if (G.TII.getName(MI.getOpcode()).starts_with("GLOBAL_LOAD_LDS_"))
      Add(At, S_WAITCNT_soft, UntilLdsIsDone);
  }
  return Changed;
}

/// LLVM drops a fence's wait on its first visit, when it has not yet seen what comes round a loop.
bool keepWaitsFromLoopsOn(MachineFunction &MF, const Gpu &G) {
  SmallPtrSet<const MachineBasicBlock *, 16> Visited;
  df_iterator_default_set<MachineBasicBlock *> Reached;
  SmallVector<MachineBasicBlock *> Late;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    if (!all_of(MBB->predecessors(), [&](auto *From) { return Visited.contains(From); }))
      for (MachineBasicBlock *Next : depth_first_ext(MBB, Reached))
        Late.push_back(Next);
    Visited.insert(MBB);
  }
  const bool HasImages = any_of(Late, [&](const MachineBasicBlock *MBB) {
    return any_of(MBB->instrs(), [&](const MachineInstr &MI) {
      return G.TII.getName(MI.getOpcode()).starts_with("IMAGE_");
    });
  });
  bool Changed = false;
  for (MachineBasicBlock *MBB : Late)
    for (MachineInstr &MI : MBB->instrs())
      for (const auto &[Droppable, Firm, IsForImages] : Waits)
        if (MI.getOpcode() == Droppable && (HasImages || !IsForImages)) {
          MI.setDesc(G.TII.get(Firm));
          Changed = true;
        }
  return Changed;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    Changed |= addWaits(MBB, G);
  return keepWaitsFromLoopsOn(MF, G) || Changed;
}

using GuardCountersPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardCountersPass> Registration("wavesel-guard-counters", "wavesel counter guard");

} // namespace

Pass *wavesel::createGuardCountersPass() { return new GuardCountersPass; }
