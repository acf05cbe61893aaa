// The work of a child process: it compiles one file over and over, and measures itself.

#ifndef WAVESEL_BENCH_RUN_CHILD_H
#define WAVESEL_BENCH_RUN_CHILD_H

#include "bench/run/Compiler.h"

namespace wavesel::bench {

/// Prints the Measurement as JSON and writes the object file and the assembly, or ends the process
/// with an error. Peak memory is the process's, so nothing else must have been compiled in it.
void measureHere(llvm::StringRef File, const Compiler &How, llvm::StringRef ObjectPath,
                 llvm::StringRef AssemblyPath);

} // namespace wavesel::bench

#endif
