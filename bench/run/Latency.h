// How long one shader takes in a host that keeps its compiler.

#ifndef WAVESEL_BENCH_RUN_LATENCY_H
#define WAVESEL_BENCH_RUN_LATENCY_H

#include "bench/Settings.h"

#include "llvm/Support/JSON.h"

namespace wavesel::bench {

/// The figures by GPU and compiler.
llvm::Expected<llvm::json::Object> measureLatency(const Settings &Asked,
                                                  llvm::ArrayRef<std::string> Files);

} // namespace wavesel::bench

#endif
