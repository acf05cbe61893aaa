// The order of a function's blocks, and where its lanes part and meet again.
//
// LLVM has structurized the function, so lanes part in only two ways. An `amdgcn.if` or `else`
// sends some straight to the block where all meet again. An `amdgcn.loop`, in the one block that
// leaves its loop, lets them out one by one. Every other branch is uniform by contract.

#ifndef WAVESEL_GISEL_ANALYSIS_CONTROLFLOW_H
#define WAVESEL_GISEL_ANALYSIS_CONTROLFLOW_H

#include "gisel/Mir.h"

namespace wavesel {

/// The blocks that the entry reaches, each before its successors but for back edges.
SmallVector<MachineBasicBlock *, 0> reversePostOrder(MachineFunction &MF);

/// A loop that lanes leave at different times.
struct DivergentLoop {
  MachineBasicBlock *Header, *Latch;
  Register ExitCondition;
  DivergentLoop *Parent = nullptr;
  unsigned First = 0, Last = 0; ///< The numbers of this loop and those inside it.
};

class ControlFlow {
public:
  explicit ControlFlow(MachineFunction &MF);

  ArrayRef<MachineBasicBlock *> order() const { return Order; }
  unsigned position(const MachineBasicBlock &MBB) const { return info(MBB).Position; }

  bool isHeader(const MachineBasicBlock &MBB) const {
    return any_of(MBB.predecessors(),
                  [&](const MachineBasicBlock *Pred) { return position(*Pred) >= position(MBB); });
  }

  /// The block whose divergent branch ends in \p Join, if any.
  MachineBasicBlock *forkOf(const MachineBasicBlock &Join) const { return info(Join).Fork; }
  /// Whether the wave comes to \p Join through \p Pred after some lanes skipped ahead at the fork.
  bool isInsideFork(const MachineBasicBlock &Pred, const MachineBasicBlock &Join) const;

  bool hasDivergentLoops() const { return !Loops.empty(); }
  /// The innermost divergent loop around \p MBB.
  const DivergentLoop *loopOf(const MachineBasicBlock &MBB) const { return info(MBB).Loop; }
  bool contains(const DivergentLoop &Loop, const MachineBasicBlock &MBB) const {
    const DivergentLoop *Inner = loopOf(MBB);
    return Inner && Inner->First >= Loop.First && Inner->First <= Loop.Last;
  }
  /// Whether lanes reach \p Use with values that \p Def computed on different trips.
  bool outlivesLoop(const MachineBasicBlock &Def, const MachineBasicBlock &Use) const {
    const DivergentLoop *Loop = loopOf(Def);
    return Loop && !contains(*Loop, Use);
  }

private:
  struct BlockInfo {
    unsigned Position = 0;
    MachineBasicBlock *Fork = nullptr;
    DivergentLoop *Loop = nullptr;
  };
  const BlockInfo &info(const MachineBasicBlock &MBB) const { return Blocks[MBB.getNumber()]; }
  void collectBlocks(DivergentLoop &Loop);
  void numberLoops();

  SmallVector<MachineBasicBlock *, 0> Order;
  SmallVector<BlockInfo, 0> Blocks;
  SmallVector<DivergentLoop, 0> Loops;
};

/// The `amdgcn.if`, `else` or `loop` that decides where \p MBB goes, if one does.
MachineInstr *divergentBranchOf(const MachineBasicBlock &MBB);

} // namespace wavesel

#endif
