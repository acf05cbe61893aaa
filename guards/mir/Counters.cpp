// The wavesel-guard-counters pass. si-insert-waitcnts has a wrong picture of what is in flight in
// three cases. This gives it waits that it cannot drop, or that make its picture true.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

/// Operands of `s_waitcnt` on gfx9. The one for LDS means the same on gfx10.
constexpr int64_t UntilMemoryIsDone = 0x0f70, UntilLdsIsDone = 0xc07f;

enum class Counts : uint8_t { Other, Memory, Images };

constexpr struct {
  Opcode Droppable, Firm;
  Counts What;
} Waits[] = {{S_WAITCNT_soft, S_WAITCNT, Counts::Memory},
             {S_WAITCNT_VSCNT_soft, S_WAITCNT_VSCNT, Counts::Memory},
             {S_WAIT_LOADCNT_soft, S_WAIT_LOADCNT, Counts::Memory},
             {S_WAIT_STORECNT_soft, S_WAIT_STORECNT, Counts::Memory},
             {S_WAIT_DSCNT_soft, S_WAIT_DSCNT, Counts::Other},
             {S_WAIT_KMCNT_soft, S_WAIT_KMCNT, Counts::Other},
             {S_WAIT_XCNT_soft, S_WAIT_XCNT, Counts::Other},
             {S_WAIT_SAMPLECNT_soft, S_WAIT_SAMPLECNT, Counts::Images},
             {S_WAIT_BVHCNT_soft, S_WAIT_BVHCNT, Counts::Images}};

/// LLVM does not count a write-back of the cache, and so drops the wait for it. It does count a
/// copy to LDS among the accesses to LDS, which is harmless only if none of those is older.
bool addWaits(MachineBasicBlock &MBB, const Gpu &G) {
  bool Changed = false;
  auto Add = [&](MachineBasicBlock::iterator At, unsigned Opcode, int64_t Limits) {
    BuildMI(MBB, At, MBB.findDebugLoc(At), G.TII.get(Opcode)).addImm(Limits);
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

using Blocks = df_iterator_default_set<MachineBasicBlock *>;

/// No fence waits for the invalidations of gfx10 and gfx11, and to do so is slow.
bool startsAccess(const MachineInstr &MI) {
  return MI.isCall() || (opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorMemory) &&
                         !is_contained({BUFFER_GL0_INV, BUFFER_GL1_INV}, MI.getOpcode()));
}

/// The latch, if \p Cycle has one way in and one way round.
MachineBasicBlock *onlyLatch(ArrayRef<MachineBasicBlock *> Cycle, const Blocks &Within,
                             const Ranks &Rank) {
  SmallVector<MachineBasicBlock *, 2> Latches;
  unsigned Entries = 0;
  for (MachineBasicBlock *To : Cycle) {
    Entries += !all_of(To->predecessors(), [&](auto *From) { return Within.contains(From); });
    for (MachineBasicBlock *From : To->predecessors())
      if (Rank.lookup(From) >= Rank.lookup(To))
        Latches.push_back(From);
  }
  return Latches.size() == 1 && Entries <= 1 ? Latches[0] : nullptr;
}

/// The blocks that an access to vector memory may reach only by going round a loop: the loop
/// itself, and what follows its exits. An exit at a simple loop's latch needs no way round.
Blocks reachedRoundLoops(MachineFunction &MF, const Ranks &Rank) {
  Blocks Following;
  SmallVector<MachineBasicBlock *> Looping;
  for (auto Cycle = scc_begin(&MF); !Cycle.isAtEnd(); ++Cycle) {
    if (!Cycle.hasCycle())
      continue;
    Blocks Within;
    Within.insert((*Cycle).begin(), (*Cycle).end());
    const MachineBasicBlock *Latch = onlyLatch(*Cycle, Within, Rank);
    if (Latch && none_of(*Cycle, [](auto *MBB) { return any_of(MBB->instrs(), startsAccess); }))
      continue;
    append_range(Looping, *Cycle);
    for (MachineBasicBlock *From : *Cycle)
      for (MachineBasicBlock *To : From->successors())
        if (From != Latch && !Within.contains(To))
          for ([[maybe_unused]] MachineBasicBlock *Next : depth_first_ext(To, Following))
            ;
  }
  Following.insert(Looping.begin(), Looping.end());
  return Following;
}

/// Adds a firm wait for LDS and scalar loads, if \p Wait, an `s_waitcnt`, is for those too.
void keepLdsPart(MachineInstr &Wait, const Gpu &G) {
  const auto [LowestBit, UntilDone] =
      G.has(HasGfx11Insts) ? std::pair(0x10, 0xfc07) : std::pair(0x100, int(UntilLdsIsDone));
  if (!(Wait.getOperand(0).getImm() & LowestBit))
    BuildMI(*Wait.getParent(), Wait, Wait.getDebugLoc(), G.TII.get(S_WAITCNT)).addImm(UntilDone);
}

bool isDroppableWait(const MachineInstr &MI) {
  return MI.getOpcode() == S_WAITCNT_lds_direct ||
         any_of(Waits, [&](const auto &Row) { return MI.getOpcode() == Row.Droppable; });
}

/// LLVM drops a fence's wait on its first visit, when it has not yet seen what comes round a loop.
bool keepWaitsFromLoopsOn(MachineFunction &MF, const Gpu &G) {
  Ranks Visited;
  Blocks Reached;
  SmallVector<MachineBasicBlock *> Late;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    if (!all_of(MBB->predecessors(), [&](auto *From) { return Visited.contains(From); }))
      for (MachineBasicBlock *Next : depth_first_ext(MBB, Reached))
        Late.push_back(Next);
    Visited.try_emplace(MBB, Visited.size());
  }
  if (none_of(Late, [](auto *MBB) { return any_of(MBB->instrs(), isDroppableWait); }))
    return false;
  const bool HasImages = any_of(Late, [&](const MachineBasicBlock *MBB) {
    return any_of(MBB->instrs(), [&](const MachineInstr &MI) {
      return G.TII.getName(MI.getOpcode()).starts_with("IMAGE_");
    });
  });
  const bool HasCopies = any_of(Late, [&](const MachineBasicBlock *MBB) {
    return any_of(MBB->instrs(), [&](const MachineInstr &MI) { return copiesToLds(MI, G); });
  });
  const Blocks Exposed = reachedRoundLoops(MF, Visited);
  for (MachineBasicBlock *MBB : Late)
    for (MachineInstr &MI : MBB->instrs()) {
      if (HasCopies && MI.getOpcode() == S_WAITCNT_lds_direct && hasCopyRoundLoop(MI, Visited, G))
        BuildMI(*MBB, MI, MI.getDebugLoc(), G.TII.get(S_WAITCNT)).addImm(UntilMemoryIsDone);
      for (const auto &[Droppable, Firm, What] : Waits)
        if (MI.getOpcode() == Droppable &&
            (What == Counts::Other ||
             (Exposed.contains(MBB) && (HasImages || What == Counts::Memory))))
          MI.setDesc(G.TII.get(Firm));
      if (MI.getOpcode() == S_WAITCNT_soft)
        keepLdsPart(MI, G);
    }
  return true;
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
