// Sets wavesel's figures in one run against those in an earlier one.

#ifndef WAVESEL_BENCH_REPORT_REGRESSIONS_H
#define WAVESEL_BENCH_REPORT_REGRESSIONS_H

#include "bench/report/JsonReport.h"

namespace wavesel::bench {

/// In percent.
struct Allowances {
  double Code, Cost;
};

/// Fails if the two runs were asked for different code.
llvm::Error checkComparable(const Settings &Before, const Settings &After);

/// Prints the regressions and what was left out, and returns the number of regressions. Fails if
/// the runs have no input in common.
llvm::Expected<unsigned> compareRuns(llvm::raw_ostream &OS, const Report &Before,
                                     const Report &After, Allowances Allowed);

} // namespace wavesel::bench

#endif
