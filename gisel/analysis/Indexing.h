// Finds an element by its index, with a chain of selects over those that its known bits allow. A
// tree would need fewer tests, but LLVM schedules it level by level, in several times the VGPRs.

#ifndef WAVESEL_GISEL_ANALYSIS_INDEXING_H
#define WAVESEL_GISEL_ANALYSIS_INDEXING_H

#include "gisel/analysis/Known.h"

namespace wavesel {

/// An index that makes poison if it is out of range.
class IndexRange {
  Known Facts;
  Register Base; ///< The index less `Step`, which neighbouring words have in common.
  unsigned Step = 0;

public:
  /// \p Stage is the legalizer's builder or the selector.
  template <typename Context>
  IndexRange(Context &Stage, Register Index) : Facts(Stage.Facts[Index]), Base(Index) {
    for (Op O : {G_OR, G_ADD})
      if (const MachineInstr *Sum = Stage.match(Index, O))
        if (const std::optional<uint64_t> By = Stage.valueOf(regAt(*Sum, 2));
            By && *By <= lowMask(Stage.Facts[regAt(*Sum, 1)].trailingZeros())) {
          Base = regAt(*Sum, 1);
          Step = *By;
          // Round a loop, the index may have been looked at before its base was known.
          Facts.One |= Step;
        }
  }

  /// What to compare `base()` with, in place of the index with \p Value.
  unsigned bound(unsigned Value) const { return Value - std::min(Value, Step); }
  Register base() const { return Base; }
  unsigned step() const { return Step; }

  /// Which of \p Count groups of \p Size elements, a power of two, the index may lie in.
  SmallVector<unsigned, 32> candidates(unsigned Count, unsigned Size = 1) const {
    SmallVector<unsigned, 32> Groups;
    for (unsigned I = 0; I < Count; ++I)
      if (const unsigned First = I * Size; !(First & Facts.Zero) && !(~First & -Size & Facts.One))
        Groups.push_back(I);
    return Groups;
  }
};

} // namespace wavesel

#endif
