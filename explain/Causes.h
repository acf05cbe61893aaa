// Restates regbank's decisions in the author's values, with the shortest chain of causes for each.

#ifndef WAVESEL_EXPLAIN_CAUSES_H
#define WAVESEL_EXPLAIN_CAUSES_H

#include "explain/Tracker.h"
#include "regbank/Divergence.h"

namespace wavesel {

/// A `Reason` in as much detail as its wording needs. Wording.cpp has a row for each.
enum class Motive : uint8_t {
  None,
  Operand,
  Address,
  Condition,
  WorkItemId,
  HiddenWorkItemId, ///< In code that LLVM added.
  PerLane,
  Atomic,
  PrivateLoad,
  FlatLoad,
  Argument,
  Returned,
  Join,
  Unproven, ///< LLVM took a branch for divergent, though its condition is not.
  LoopExit,
  VectorOnly,
  LocalLoad,
  MaybeWritten,
  Misaligned,
  Ordered,
  BufferLoad,
};

/// One step of a chain.
struct Link {
  Motive Why = Motive::None;
  Id Cause = {};
  Id Carried = {};                  ///< What leaves the loop, for `LoopExit`.
  const MachineInstr *By = nullptr; ///< The instruction that was decided so, unless it inherits.

  bool isInherited() const { return Why >= Motive::Operand && Why <= Motive::Condition; }
};

class Causes {
public:
  Causes(Snapshot &S, const Tracker &Track, const MachineFunction &MF, const Gpu &G,
         const ControlFlow &Flow, Divergence &Decisions);

  struct Verdict {
    Level At = Level::Scalar;
    Explanation::Bank In = Explanation::Bank::None;
    Link Step;
    const Tracker::Holding *Held = nullptr;
    bool OwnsRegister = false; ///< It is more than another name for other values.
  };
  /// Lines that were added since have an empty one.
  const Verdict &operator[](unsigned Line) const {
    static const Verdict Nothing;
    return Line < Verdicts.size() ? Verdicts[Line] : Nothing;
  }

  /// Why \p R is not scalar, as the line \p User sees it.
  Link explainOperand(Register R, unsigned User);
  /// The operands of \p Line that are as far from scalar as it is.
  SmallVector<unsigned, 3> peersOf(unsigned Line) const;
  Id holderOf(Register R) { return Holders[R]; }
  /// Whether lanes reach \p User with what \p Line was on different trips of a loop.
  bool outlivesLoop(unsigned Line, unsigned User) const;
  /// The phis and steps of the uniform loop counters that strength reduction has left no register.
  SmallVector<unsigned> replacedCounters() const;

  Snapshot &S;
  const Tracker &Track;
  const MachineFunction &MF;
  const Gpu &G;
  Divergence &Decisions;

private:
  void readBanks();
  void inferVanished();
  void findShortestChains();

  Register follow(Register R, Id Self, bool StopsAtLines = true);
  Link linkAt(Register R, Id Self);
  Link traceLine(unsigned Line, bool StopsAtLines = true);
  Link leaveLoop(Register Inside);
  Motive sourceMotive(const MachineInstr &MI) const;
  Motive copyMotive(const MachineInstr &Copy) const;
  void findBranches();
  Id branchOn(Id Condition, const MachineBasicBlock &Fork) const;

  const MachineRegisterInfo &MRI;
  const ControlFlow &Flow;
  std::vector<Verdict> Verdicts;
  PerRegister<Id> Holders;
  std::vector<SmallVector<unsigned, 2>> Users;
  /// For each divergent branch of the code, the author's branch or failing that its condition.
  DenseMap<const MachineBasicBlock *, Id> Branches;
};

} // namespace wavesel

#endif
