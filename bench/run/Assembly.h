// Reads each function's static figures from the assembly that LLVM prints.

#ifndef WAVESEL_BENCH_RUN_ASSEMBLY_H
#define WAVESEL_BENCH_RUN_ASSEMBLY_H

#include "bench/report/Measurement.h"

namespace wavesel::bench {

/// \p Assembly must have its comments.
std::vector<FunctionFigures> readFunctions(llvm::StringRef Assembly);

/// One function's labels, and the instructions that count.
std::vector<llvm::StringRef> linesOf(llvm::StringRef Assembly, llvm::StringRef Function);

/// False for waits and scheduling hints.
bool isWork(llvm::StringRef Instruction);

/// The mnemonic without its encoding. Every dual-issue pair is "v_dual".
llvm::StringRef opcodeOf(llvm::StringRef Instruction);

} // namespace wavesel::bench

#endif
