// The DAG can leave a buffer's scalar offset in a vector register, and so would be no reference
// for such cases. It is given a program that does the same without one.

#ifndef WAVESEL_TEST_GRAPHICS_INTRINSICS_SCALAROFFSETS_H
#define WAVESEL_TEST_GRAPHICS_INTRINSICS_SCALAROFFSETS_H

#include "llvm/IR/Module.h"

namespace wavesel::graphics {

/// Makes each buffer access twice, once for each of the two values that the lanes' scalar offsets
/// take in a generated case.
void makeScalarOffsetsUniform(llvm::Module &M);

} // namespace wavesel::graphics

#endif
