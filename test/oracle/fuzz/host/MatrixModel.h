// The common matrix products, for factors that are small whole numbers, so that nothing rounds.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_HOST_MATRIXMODEL_H
#define WAVESEL_TEST_ORACLE_FUZZ_HOST_MATRIXMODEL_H

#include "test/oracle/fuzz/host/WaveModel.h"

namespace wavesel::oracle {

/// Which lanes hold which rows.
enum class MatrixLayout : uint8_t { Cdna, Gfx11, Gfx12 };

struct MatrixShape {
  llvm::Intrinsic::ID Id;
  llvm::StringLiteral Features;
  MatrixLayout Layout;
  /// The result has so many rows and columns, and each element sums Depth products.
  unsigned Size, Depth;
  /// Bytes are summed as integers, and wider factors are floats.
  unsigned FactorBits;
};

llvm::ArrayRef<MatrixShape> matrixShapes();
bool isMatrixProduct(llvm::Intrinsic::ID Id);

/// Every lane must be active.
LaneValues multiplyMatrices(const llvm::CallInst &Call, llvm::ArrayRef<LaneValues> Operands,
                            const WaveTarget &Gpu);

} // namespace wavesel::oracle

#endif
