// Where lanes part and meet again, in generic or in selected MIR. The validator takes this from
// dominance, so that it does not share a mistake with gisel/analysis/ControlFlow.h.

#ifndef WAVESEL_REGBANK_VERIFY_VALIDATEREGIONS_H
#define WAVESEL_REGBANK_VERIFY_VALIDATEREGIONS_H

#include "gisel/Mir.h"

#include "llvm/CodeGen/MachineDominators.h"

#include <deque>

namespace wavesel::validator {

/// A loop that lanes leave one by one, at its latch. Waterfall loops are among them.
struct LaneLoop {
  const MachineBasicBlock *Header, *Latch;
  const LaneLoop *Parent;
  unsigned Depth;
};

class Regions {
public:
  explicit Regions(MachineFunction &MF);

  ArrayRef<MachineBasicBlock *> order() const { return Order; }
  const LaneLoop *loopOf(const MachineBasicBlock &MBB) const { return Blocks[MBB.getNumber()].In; }
  /// Whether \p Use, of a value from inside \p L, comes after lanes have left it.
  bool isAfter(const LaneLoop *L, const MachineOperand &Use) const;

  /// The input of \p Phi for the lanes that skipped a branch; null if no lanes meet there.
  const MachineOperand *skippingInput(const MachineInstr &Phi) const;
  /// Whether the wave brings a phi's \p Input from the branch that those lanes skipped.
  bool isFromInside(const MachineOperand &Input) const;

  static const MachineBasicBlock *edgeOf(const MachineOperand &Input) {
    return (&Input + 1)->getMBB();
  }

private:
  struct Block {
    const MachineBasicBlock *Fork = nullptr;
    const LaneLoop *In = nullptr;
    TinyPtrVector<const MachineBasicBlock *> Latches; ///< Of the loops that it heads, inner first.
  };
  void noteBranch(const MachineBasicBlock &MBB);

  MachineDominatorTree Tree;
  SmallVector<MachineBasicBlock *, 0> Order;
  std::vector<Block> Blocks;
  std::deque<LaneLoop> Loops;
};

} // namespace wavesel::validator

#endif
