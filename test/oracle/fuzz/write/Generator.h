// Makes random programs whose results the IR's semantics fix exactly.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_WRITE_GENERATOR_H
#define WAVESEL_TEST_ORACLE_FUZZ_WRITE_GENERATOR_H

#include "llvm/IR/Module.h"

namespace wavesel::oracle {

struct WaveTarget;

/// Fills \p M, which must be empty but for the GPU's data layout.
/// With \p UsesLanes, the program leans on lane operations and on the GPU's other intrinsics.
void generateProgram(llvm::Module &M, uint64_t Seed, const WaveTarget &Gpu, bool UsesLanes);

} // namespace wavesel::oracle

#endif
