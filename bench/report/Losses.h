// Ranks functions by what they lose against the DAG, and finds the opcodes that account for it.

#ifndef WAVESEL_BENCH_REPORT_LOSSES_H
#define WAVESEL_BENCH_REPORT_LOSSES_H

#include "bench/report/Summary.h"

namespace wavesel::bench {

/// The function's figure with this full name.
llvm::Expected<const Metric &> findFunctionMetric(llvm::StringRef FullName);

/// Prints the \p Top worst functions, and as many opcodes that lose and that gain the most.
void printLosses(llvm::raw_ostream &OS, llvm::ArrayRef<Comparison> Results, llvm::StringRef Gpu,
                 const Metric &By, unsigned Top);

} // namespace wavesel::bench

#endif
