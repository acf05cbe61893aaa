// Where the elements of a matrix instruction's operands lie in a wave's registers.

#ifndef WAVESEL_SIM_ISA_LANES_MATRIXLAYOUT_H
#define WAVESEL_SIM_ISA_LANES_MATRIXLAYOUT_H

#include <cstdint>

namespace wavesel::sim {

/// A lane, and an index among the elements that the operand's registers hold in that lane.
struct MatrixPlace {
  unsigned Lane, Index;
};

/// An instruction makes several independent products, its blocks. Each adds the product of a
/// Side x Depth matrix and a Depth x Side matrix to a square one.
struct MatrixLayout {
  enum Family : uint8_t { Cdna, Rdna3, Rdna4 };

  Family Kind;
  unsigned Side, Depth, Blocks;
  /// The elements of a factor in one lane.
  unsigned PerLane;
  unsigned SumBits;

  /// \p Line is a row of the first factor or a column of the second.
  MatrixPlace factor(unsigned Block, unsigned Line, unsigned Step) const;
  MatrixPlace sum(unsigned Block, unsigned Row, unsigned Column, unsigned Lanes) const;
};

} // namespace wavesel::sim

#endif
