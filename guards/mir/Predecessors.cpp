// The wavesel-guard-predecessors pass. LLVM searches backwards for the cause of a hazard, and
// counts a jump that a taken branch has skipped, so such a jump gets its own block. It also visits
// each block once, so the predecessor that is nearest to the entry, and not round a loop, is listed
// first. And it follows edges, one of which si-pre-emit-peephole may have dropped.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include <queue>

using namespace wavesel;

namespace {

/// The branch round an empty block is deleted with its edge, although that is the only one.
bool restoreEdge(MachineBasicBlock &MBB) {
  if (!MBB.succ_empty())
    return false;
  const MachineBasicBlock::iterator Exit = MBB.getFirstTerminator();
  MachineBasicBlock *Next = Exit == MBB.end()               ? MBB.getNextNode()
                            : Exit->getOpcode() == S_BRANCH ? Exit->getOperand(0).getMBB()
                                                            : nullptr;
  if (Next)
    MBB.addSuccessor(Next);
  return Next;
}

/// A branch to where the jump after it goes makes that jump count although it may be skipped.
bool dropIdleBranch(MachineBasicBlock &MBB) {
  const auto Exits = MBB.terminators();
  if (MBB.succ_size() != 1 || !hasNItems(Exits, 2) || !Exits.begin()->isConditionalBranch() ||
      !std::next(Exits.begin())->isUnconditionalBranch())
    return false;
  Exits.begin()->eraseFromParent();
  return true;
}

bool separateJump(MachineBasicBlock &MBB) {
  const MachineBasicBlock::iterator Jump = MBB.getLastNonDebugInstr();
  if (Jump == MBB.end() || !Jump->isUnconditionalBranch() || MBB.succ_size() != 2 ||
      Jump == MBB.getFirstTerminator() || !Jump->getOperand(0).isMBB())
    return false;
  MachineBasicBlock *Target = Jump->getOperand(0).getMBB();
  if (any_of(make_range(MBB.getFirstTerminator(), Jump), [&](const MachineInstr &MI) {
        return !MI.isConditionalBranch() || !MI.getOperand(0).isMBB() ||
               MI.getOperand(0).getMBB() == Target;
      }))
    return false;
  MachineBasicBlock *Own = MBB.getParent()->CreateMachineBasicBlock();
  MBB.getParent()->insert(std::next(MBB.getIterator()), Own);
  Own->splice(Own->end(), &MBB, Jump, MBB.end());
  MBB.replaceSuccessor(Target, Own);
  Own->addSuccessor(Target);
  for (const auto &Live : Target->liveins_dbg())
    Own->addLiveIn(Live);
  return true;
}

/// For each block, the fewest instructions from the entry to its end.
SmallVector<unsigned> distances(MachineFunction &MF) {
  SmallVector<unsigned> ToEnd(MF.getNumBlockIDs(), UINT_MAX);
  using Arrival = std::pair<unsigned, int>;
  std::priority_queue<Arrival, SmallVector<Arrival>, std::greater<>> Next;
  for (Next.emplace(0, MF.front().getNumber()); !Next.empty();) {
    const auto [ToStart, Number] = Next.top();
    Next.pop();
    if (ToEnd[Number] != UINT_MAX)
      continue;
    const MachineBasicBlock &MBB = *MF.getBlockNumbered(Number);
    ToEnd[Number] = ToStart + count_if(MBB.instrs(), [](const MachineInstr &MI) {
                      return !MI.isMetaInstruction() && !MI.isBundle() && !MI.isInlineAsm();
                    });
    for (const MachineBasicBlock *Successor : MBB.successors())
      Next.emplace(ToEnd[Number], Successor->getNumber());
  }
  return ToEnd;
}

bool mend(MachineFunction &MF, const Gpu &) {
  if (MF.size() < 2)
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    Changed |= restoreEdge(MBB) || dropIdleBranch(MBB) || separateJump(MBB);
  // No analysis depends on this order.
  const SmallVector<unsigned> ToEnd = distances(MF);
  for (MachineBasicBlock &MBB : MF)
    std::ranges::sort(MBB.predecessors(), {}, [&](const MachineBasicBlock *From) {
      return std::pair(ToEnd[From->getNumber()], From->getNumber());
    });
  return Changed;
}

using GuardPredecessorsPass = GuardPass<mend, Preserves::Nothing>;
RegisterPass<GuardPredecessorsPass> Registration("wavesel-guard-predecessors",
                                                 "wavesel hazard search guard");

} // namespace

Pass *wavesel::createGuardPredecessorsPass() { return new GuardPredecessorsPass; }
