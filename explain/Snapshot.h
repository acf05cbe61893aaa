// A function as its author wrote it, taken before code generation rewrites it.

#ifndef WAVESEL_EXPLAIN_SNAPSHOT_H
#define WAVESEL_EXPLAIN_SNAPSHOT_H

#include "gisel/Mir.h"
#include "wavesel/Explanation.h"

#include "llvm/IR/ValueHandle.h"

namespace llvm {
class ModuleSlotTracker;
} // namespace llvm

namespace wavesel {

using Id = Explanation::Id;

/// What the analysis needs to know of a line, beyond what its readers see.
struct Fact {
  enum Kinds : uint8_t {
    Other,
    Argument,
    WorkItemId,
    Atomic,
    Branch, ///< One with a choice; its operand is the condition.
    Phi,
    Load,
    Rearrangement, ///< Moves elements, so it may ignore part of an operand.
    Convergent,    ///< May be uniform although its operands are not.
  };
  Kinds Kind = Other;
  std::string Operation; ///< The opcode's or the intrinsic's name.
  std::string Type;      ///< Of the result or, for a boolean, of what it compares.
  SmallVector<unsigned, 3> Operands;
  bool IsPure = false;     ///< The result depends on the operands alone.
  bool IsWritten = false;  ///< An argument that the function stores through.
  bool MayOverlap = false; ///< A kernel's pointer that is not `noalias`.
  Id Base;                 ///< The argument that a load's address is derived from.
  const DILocation *Location = nullptr;

  WeakVH Original;
  WeakTrackingVH Replacement; ///< What LLVM's passes have put in its place, or itself.
  WeakTrackingVH Block;
  /// In place of those, where the input is MIR.
  const MachineInstr *Machine = nullptr;
  Register Result;
};

struct Snapshot {
  Explanation E;
  std::vector<Fact> Facts; ///< One for each line.
  bool IsExplained = false;

  Snapshot(Function &F, ModuleSlotTracker &Slots);
  /// An instruction with several results gets a line for each.
  explicit Snapshot(const MachineFunction &MF);

  /// A line for an instruction that stands for none of the author's.
  unsigned addLine(const MachineInstr &MI);
};

std::string operationOf(const MachineInstr &MI);

/// Gives the instructions' lines their text, in one pass of LLVM's printer.
void addTexts(const Module &M, function_ref<Snapshot &(const Function &)> SnapshotOf);

} // namespace wavesel

#endif
