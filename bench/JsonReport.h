// Writes the report that docs/benchmark.md describes.

#ifndef WAVESEL_BENCH_JSONREPORT_H
#define WAVESEL_BENCH_JSONREPORT_H

#include "bench/Measurement.h"
#include "bench/Settings.h"

namespace wavesel::bench {

/// Fails now if the report could not be written later. Leaves nothing behind.
llvm::Error checkWritable(llvm::StringRef Path);

/// Replaces the file whole or not at all. "-" is the standard output.
llvm::Error writeReport(llvm::StringRef Path, const Settings &Asked,
                        llvm::ArrayRef<Comparison> Results, llvm::json::Object Latency = {});

} // namespace wavesel::bench

#endif
