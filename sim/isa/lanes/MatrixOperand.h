// An operand of a matrix instruction: the format of its elements, and access to each of them.

#ifndef WAVESEL_SIM_ISA_LANES_MATRIXOPERAND_H
#define WAVESEL_SIM_ISA_LANES_MATRIXOPERAND_H

#include "sim/isa/InstructionSet.h"
#include "sim/isa/lanes/MatrixLayout.h"

namespace wavesel::sim {

/// A double holds every element exactly, and every sum of integers.
struct MatrixFormat {
  static const MatrixFormat *named(const llvm::Twine &Name);

  llvm::StringLiteral Name;
  unsigned Bits;
  double (*Decode)(U64);
  U64 (*Encode)(double) = nullptr;
};

struct MatrixOperand {
  Operand From;
  const MatrixFormat *As = nullptr;
  /// Bit 0 negates a lane's even elements, and bit 1 its odd ones.
  unsigned Negates = 0;
  bool Abs = false;

  unsigned perLane() const { return From.Words * 32 / As->Bits; }
  double read(const Wave &W, MatrixPlace At) const;
  void write(Wave &W, MatrixPlace At, double Value) const;
};

} // namespace wavesel::sim

#endif
