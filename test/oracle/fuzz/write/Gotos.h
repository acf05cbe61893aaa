// Makes random programs that are nothing but control flow, in any shape.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_WRITE_GOTOS_H
#define WAVESEL_TEST_ORACLE_FUZZ_WRITE_GOTOS_H

#include "llvm/IR/Module.h"

namespace wavesel::oracle {

/// Fills \p M, which must be empty but for the GPU's data layout.
void generateGotos(llvm::Module &M, uint64_t Seed);

} // namespace wavesel::oracle

#endif
