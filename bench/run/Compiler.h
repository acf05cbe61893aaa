// Compiles a module in this process with one of the three selectors, as llc would.

#ifndef WAVESEL_BENCH_RUN_COMPILER_H
#define WAVESEL_BENCH_RUN_COMPILER_H

#include "bench/Settings.h"
#include "bench/report/Measurement.h"

namespace llvm {
class Module;
} // namespace llvm

namespace wavesel::bench {

/// Registers the AMDGPU target, and fails if it lacks one of the GPUs or features asked for.
llvm::Error setUpTarget(const Settings &Asked);

struct Compiler {
  const Settings &Asked;
  llvm::StringRef Gpu;
  Selector With;

  /// The assembly or object file. As in llc, what cannot be compiled ends the process.
  llvm::Expected<std::string> compile(llvm::Module &M, llvm::CodeGenFileType Type) const;
};

} // namespace wavesel::bench

#endif
