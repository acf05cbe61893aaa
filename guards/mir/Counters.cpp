// The wavesel-guard-counters pass. si-insert-waitcnts has a wrong picture of what is in flight in
// three cases. This gives it waits that it cannot drop, or that make its picture true.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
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

bool copiesToLds(const MachineInstr &MI, const Gpu &G) {
  return opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorMemory) &&
         G.TII.getName(MI.getOpcode()).contains("_LDS_");
}

using Ranks = DenseMap<const MachineBasicBlock *, unsigned>;

/// Whether the last copy to LDS before \p Wait may come round a loop, with no such wait after it.
bool hasCopyRoundLoop(const MachineInstr &Wait, const Ranks &Rank, const Gpu &G) {
  auto IsCopyOrWait = [&](const MachineInstr &MI) {
    return MI.getOpcode() == S_WAITCNT_lds_direct || copiesToLds(MI, G);
  };
  const MachineBasicBlock *Here = Wait.getParent();
  if (std::any_of(std::next(Wait.getReverseIterator()), Here->instr_rend(), IsCopyOrWait))
    return false;
  SetVector<std::pair<const MachineBasicBlock *, unsigned>> Passed;
  Passed.insert({Here, false});
  for (size_t I = 0; I < Passed.size(); ++I) {
    const auto [To, WasRound] = Passed[I];
    for (const MachineBasicBlock *From : To->predecessors()) {
      const bool IsRound = WasRound || Rank.lookup(From) >= Rank.lookup(To);
      const auto Last = std::find_if(From->instr_rbegin(), From->instr_rend(), IsCopyOrWait);
      if (Last == From->instr_rend())
        Passed.insert({From, IsRound});
      else if (IsRound && Last->getOpcode() != S_WAITCNT_lds_direct)
        return true;
    }
  }
  return false;
}

/// LLVM drops a fence's wait on its first visit, when it has not yet seen what comes round a loop.
bool keepWaitsFromLoopsOn(MachineFunction &MF, const Gpu &G) {
  Ranks Visited;
  df_iterator_default_set<MachineBasicBlock *> Reached;
  SmallVector<MachineBasicBlock *> Late;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    if (!all_of(MBB->predecessors(), [&](auto *From) { return Visited.contains(From); }))
      for (MachineBasicBlock *Next : depth_first_ext(MBB, Reached))
        Late.push_back(Next);
    Visited.try_emplace(MBB, Visited.size());
  }
  const bool HasImages = any_of(Late, [&](const MachineBasicBlock *MBB) {
    return any_of(MBB->instrs(), [&](const MachineInstr &MI) {
      return G.TII.getName(MI.getOpcode()).starts_with("IMAGE_");
    });
  });
  const bool HasCopies = any_of(Late, [&](const MachineBasicBlock *MBB) {
    return any_of(MBB->instrs(), [&](const MachineInstr &MI) { return copiesToLds(MI, G); });
  });
  bool Changed = false;
  for (MachineBasicBlock *MBB : Late)
    for (MachineInstr &MI : MBB->instrs()) {
      if (HasCopies && MI.getOpcode() == S_WAITCNT_lds_direct && hasCopyRoundLoop(MI, Visited, G)) {
        BuildMI(*MBB, MI, MI.getDebugLoc(), G.TII.get(S_WAITCNT)).addImm(UntilMemoryIsDone);
        Changed = true;
      }
      for (const auto &[Droppable, Firm, IsForImages] : Waits)
        if (MI.getOpcode() == Droppable && (HasImages || !IsForImages)) {
          MI.setDesc(G.TII.get(Firm));
          Changed = true;
        }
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
