// Finds forks, joins and divergent loops in time linear in the number of blocks.

#include "gisel/analysis/ControlFlow.h"

#include "llvm/ADT/BitVector.h"

using namespace wavesel;

SmallVector<MachineBasicBlock *, 0> wavesel::reversePostOrder(MachineFunction &MF) {
  SmallVector<MachineBasicBlock *, 0> Order;
  Order.reserve(MF.size());
  BitVector Seen(MF.getNumBlockIDs());
  SmallVector<std::pair<MachineBasicBlock *, unsigned>, 32> Path{{&MF.front(), 0}};
  Seen.set(MF.front().getNumber());
  while (!Path.empty()) {
    auto &[MBB, Next] = Path.back();
    if (Next == MBB->succ_size()) {
      Order.push_back(MBB);
      Path.pop_back();
    } else if (MachineBasicBlock *Succ = MBB->succ_begin()[Next++]; !Seen[Succ->getNumber()]) {
      Seen.set(Succ->getNumber());
      Path.emplace_back(Succ, 0);
    }
  }
  std::reverse(Order.begin(), Order.end());
  return Order;
}

MachineInstr *wavesel::divergentBranchOf(const MachineBasicBlock &MBB) {
  if (MBB.succ_size() != 2)
    return nullptr;
  auto Branch = MBB.getFirstTerminator();
  if (Branch == MBB.end() || Branch->getOpcode() != G_BRCOND)
    return nullptr;
  MachineInstr *Def = defOf(MBB.getParent()->getRegInfo(), regAt(*Branch, 0));
  const Op O = Def ? opOf(*Def) : TargetInstruction;
  return O == AMDGCN(if) || O == AMDGCN(else) || O == AMDGCN(loop) ? Def : nullptr;
}

ControlFlow::ControlFlow(MachineFunction &MF)
    : Order(reversePostOrder(MF)), Blocks(MF.getNumBlockIDs()) {
  for (auto [Position, MBB] : enumerate(Order)) {
    Blocks[MBB->getNumber()].Position = Position;
    const MachineInstr *Branch = divergentBranchOf(*MBB);
    if (!Branch)
      continue;
    // The false edge skips to the join, or goes round the loop again.
    const MachineBasicBlock *Taken = MBB->getFirstTerminator()->getOperand(1).getMBB();
    MachineBasicBlock *Other = MBB->succ_begin()[*MBB->succ_begin() == Taken];
    if (opOf(*Branch) == AMDGCN(loop))
      Loops.push_back({Other, MBB, sourceAt(*Branch, 0)});
    else
      Blocks[Other->getNumber()].Fork = MBB;
  }
  // Inner loops first. Of two that share a header, the inner one's latch dominates the other's.
  sort(Loops, [&](const DivergentLoop &A, const DivergentLoop &B) {
    return std::pair(position(*B.Header), position(*A.Latch)) <
           std::pair(position(*A.Header), position(*B.Latch));
  });
  for (DivergentLoop &Loop : Loops)
    collectBlocks(Loop);
  numberLoops();
}

/// The latch is the only way out, so the loop is all that its header reaches before the latch.
void ControlFlow::collectBlocks(DivergentLoop &Loop) {
  SmallVector<MachineBasicBlock *, 16> Work{Loop.Header};
  while (!Work.empty()) {
    MachineBasicBlock *MBB = Work.pop_back_val();
    if (DivergentLoop *Inner = info(*MBB).Loop) {
      while (Inner->Parent)
        Inner = Inner->Parent;
      if (Inner == &Loop)
        continue;
      Inner->Parent = &Loop;
      MBB = Inner->Latch;
    } else {
      Blocks[MBB->getNumber()].Loop = &Loop;
    }
    if (MBB != Loop.Latch)
      append_range(Work, MBB->successors());
  }
}

void ControlFlow::numberLoops() {
  SmallVector<unsigned, 16> Size(Loops.size(), 1);
  for (auto [Index, Loop] : enumerate(Loops))
    if (Loop.Parent)
      Size[Loop.Parent - Loops.begin()] += Size[Index];
  // While its children are being numbered, a loop's Last is the last number handed out in it.
  unsigned Outermost = 0;
  for (DivergentLoop &Loop : reverse(Loops)) {
    unsigned &HandedOut = Loop.Parent ? Loop.Parent->Last : Outermost;
    Loop.First = Loop.Last = HandedOut + 1;
    HandedOut += Size[&Loop - Loops.begin()];
  }
}

bool ControlFlow::isInsideFork(const MachineBasicBlock &Pred, const MachineBasicBlock &Join) const {
  // The fork dominates its join, so every other forward edge into the join starts inside it.
  const MachineBasicBlock *Fork = forkOf(Join);
  return Fork && position(Pred) > position(*Fork) && position(Pred) < position(Join);
}
