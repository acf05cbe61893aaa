// Starts this program again for each measurement, since a selector may crash or hang and memory
// needs a clean process.

#ifndef WAVESEL_BENCH_RUN_RUNNER_H
#define WAVESEL_BENCH_RUN_RUNNER_H

#include "bench/Settings.h"
#include "bench/report/Measurement.h"

namespace wavesel::bench {

struct Runner {
  const Settings &Asked;
  std::string Program;
  /// The user's, which every child gets too.
  llvm::ArrayRef<char *> Arguments;

  struct Output {
    Measurement Measured;
    std::string Object, Assembly;
  };

  /// Fails if a child would not take one of the flags for wavesel.
  llvm::Error checkFlags() const;
  llvm::Expected<Output> compile(llvm::StringRef File, llvm::StringRef Gpu, Selector S) const;
  std::vector<Comparison> measureAll(llvm::ArrayRef<std::string> Files) const;

private:
  void measure(Comparison &C) const;
};

} // namespace wavesel::bench

#endif
