// Prints the results for a person to read.

#ifndef WAVESEL_BENCH_REPORT_TABLES_H
#define WAVESEL_BENCH_REPORT_TABLES_H

#include "bench/report/Measurement.h"

namespace wavesel::bench {

/// Each function's static figures, by the three selectors.
void printFunctions(llvm::raw_ostream &OS, llvm::ArrayRef<Comparison> Results);

/// wavesel and stock GlobalISel against the DAG on one GPU.
void printSummary(llvm::raw_ostream &OS, llvm::ArrayRef<Comparison> Results, llvm::StringRef Gpu);

void printFailures(llvm::raw_ostream &OS, llvm::ArrayRef<Comparison> Results);

void printLatency(llvm::raw_ostream &OS, llvm::ArrayRef<std::string> Gpus,
                  const llvm::json::Object &Figures);

} // namespace wavesel::bench

#endif
