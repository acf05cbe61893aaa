// Counts the instructions that kernels execute, by running their tests on the simulator.

#ifndef WAVESEL_BENCH_SIMULATION_H
#define WAVESEL_BENCH_SIMULATION_H

#include "bench/Measurement.h"

namespace wavesel::bench {

/// Fills in `Simulated` for each kernel whose tests all pass. The error tells of the first test
/// that does not, or why none could run.
llvm::Error simulate(llvm::StringRef ObjectPath, llvm::StringRef TestsPath, unsigned LinkSeconds,
                     llvm::MutableArrayRef<FunctionFigures> Functions);

} // namespace wavesel::bench

#endif
