// A latch is its loop's only way out, so what it dominates comes after the loop.

#include "regbank/verify/ValidateRegions.h"

#include "gisel/analysis/ControlFlow.h"

using namespace wavesel;
using namespace wavesel::validator;

Regions::Regions(MachineFunction &MF)
    : Tree(MF), Order(reversePostOrder(MF)), Blocks(MF.getNumBlockIDs()) {
  Tree.updateDFSNumbers();
  for (const MachineBasicBlock *MBB : Order)
    noteBranch(*MBB);
  for (const MachineBasicBlock *MBB : Order) {
    Block &B = Blocks[MBB->getNumber()];
    if (const MachineDomTreeNode *Above = Tree.getNode(MBB)->getIDom()) {
      const LaneLoop *Outer = loopOf(*Above->getBlock());
      B.In = Outer && Outer->Latch == Above->getBlock() ? Outer->Parent : Outer;
    }
    for (const MachineBasicBlock *Latch : reverse(B.Latches))
      B.In = &Loops.emplace_back(LaneLoop{MBB, Latch, B.In, B.In ? B.In->Depth + 1 : 1});
  }
}

void Regions::noteBranch(const MachineBasicBlock &MBB) {
  auto Note = [&](bool Repeats, const MachineBasicBlock *To) {
    Block &Target = Blocks[To->getNumber()];
    if (Repeats)
      Target.Latches.push_back(&MBB);
    else if (!Target.Fork)
      Target.Fork = &MBB;
  };
  if (const MachineInstr *Control = divergentBranchOf(MBB))
    for (const MachineBasicBlock *Next : MBB.successors())
      if (Next != sourceOperand(*MBB.getFirstTerminator(), 1).getMBB())
        Note(opOf(*Control) == AMDGCN(loop), Next);
  for (const MachineInstr &MI : MBB.terminators())
    if (const bool Repeats = is_contained({SI_LOOP, SI_WATERFALL_LOOP}, MI.getOpcode());
        Repeats || is_contained({SI_IF, SI_ELSE}, MI.getOpcode()))
      Note(Repeats, sourcesOf(MI).back().getMBB());
}

bool Regions::isAfter(const LaneLoop *L, const MachineOperand &Use) const {
  if (!L)
    return false;
  const MachineBasicBlock *Here = Use.getParent()->getParent();
  if (!Use.getParent()->isPHI())
    return Tree.properlyDominates(L->Latch, Here);
  return edgeOf(Use) == L->Latch ? Here != L->Header : Tree.dominates(L->Latch, edgeOf(Use));
}

const MachineOperand *Regions::skippingInput(const MachineInstr &Phi) const {
  const MachineBasicBlock *Fork = Blocks[Phi.getParent()->getNumber()].Fork;
  for (const MachineOperand &Input : Phi.all_uses())
    if (edgeOf(Input) == Fork)
      return &Input;
  return nullptr;
}

bool Regions::isFromInside(const MachineOperand &Input) const {
  const MachineBasicBlock *Join = Input.getParent()->getParent();
  return Tree.properlyDominates(Blocks[Join->getNumber()].Fork, edgeOf(Input)) &&
         !Tree.dominates(Join, edgeOf(Input));
}
