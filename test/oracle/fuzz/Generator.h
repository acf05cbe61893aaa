// Makes random programs whose results the IR's semantics fix exactly.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_GENERATOR_H
#define WAVESEL_TEST_ORACLE_FUZZ_GENERATOR_H

#include "llvm/IR/Module.h"

namespace wavesel::oracle {

/// Fills \p M, which must be empty but for the GPU's data layout.
void generateProgram(llvm::Module &M, uint64_t Seed);

} // namespace wavesel::oracle

#endif
