// What the user asks of a run, beyond the files.

#ifndef WAVESEL_BENCH_SETTINGS_H
#define WAVESEL_BENCH_SETTINGS_H

#include "llvm/Support/CodeGen.h"

#include <string>
#include <vector>

namespace wavesel::bench {

struct Settings {
  std::vector<std::string> Gpus;
  std::string Features;
  llvm::CodeGenOptLevel Level;
  unsigned Repetitions;
  /// Seconds for all the compilations of one file, GPU and selector.
  unsigned TimeLimit;
};

} // namespace wavesel::bench

#endif
