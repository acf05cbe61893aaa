// Where each byte of a word comes from, seen through shifts, masks and packing.

#ifndef WAVESEL_SELECTOR_FOLDS_BYTES_H
#define WAVESEL_SELECTOR_FOLDS_BYTES_H

#include "selector/core/Selector.h"

namespace wavesel {

/// A byte of a register, or a constant one.
struct Byte {
  enum : uint8_t { Zeros = 12, Ones = 13 }; ///< As v_perm_b32 names them.
  Register Word;
  uint8_t Index = Zeros;

  bool isZeros() const { return !Word && Index == Zeros; }
};

class ByteTracer {
public:
  explicit ByteTracer(Selector &S) : S(S) {}

  /// Follows byte \p Index of \p R as far back as it is only moved.
  Byte trace(Register R, unsigned Index) { return trace(R, Index, 0, true); }
  /// How many of the instructions passed have no other users, and so would go.
  unsigned bypassed() const { return Bypassed.size(); }
  /// Whether \p R is among their results; then it must stay for the bytes that end at it.
  bool bypasses(Register R) const { return is_contained(Bypassed, R); }

private:
  Byte trace(Register R, unsigned Index, unsigned Depth, bool IsOnlyUse);
  std::optional<Byte> step(const MachineInstr &Def, unsigned Index, unsigned Depth, bool IsOnlyUse);

  Selector &S;
  const MachineBasicBlock *Home = nullptr; ///< Where the trace began.
  SmallVector<Register, 16> Bypassed;
};

/// The operands of the v_perm_b32 that gathers \p Bytes, if they are from at most two words.
std::optional<std::array<Source, 3>> permutation(Selector &S, ArrayRef<Byte> Bytes);

} // namespace wavesel

#endif
