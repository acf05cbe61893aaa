// Reads each function's static figures from the assembly that LLVM prints.

#ifndef WAVESEL_BENCH_ASSEMBLY_H
#define WAVESEL_BENCH_ASSEMBLY_H

#include "bench/Measurement.h"

namespace wavesel::bench {

/// \p Assembly must have its comments.
std::vector<FunctionFigures> readFunctions(llvm::StringRef Assembly);

} // namespace wavesel::bench

#endif
