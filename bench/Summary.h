// Sums up one selector against the DAG, over the inputs that both compiled.

#ifndef WAVESEL_BENCH_SUMMARY_H
#define WAVESEL_BENCH_SUMMARY_H

#include "bench/Measurement.h"

namespace wavesel::bench {

/// A figure, and how its values are combined and shown.
struct Metric {
  enum Source : uint8_t { Cost, Code, Simulated };
  enum Combination : uint8_t { Sum, GeometricMean };

  Source From;
  const char *Name;
  Combination Combined;
  const char *Label;
  /// How many of the figure's units make one of the label's.
  double Scale = 1;
};

struct SummaryRow {
  const Metric *Of;
  /// The files or functions for which both sides have the figure.
  unsigned Count = 0;
  double Value = 0;
  double DagValue = 0;

  std::optional<double> ratio() const {
    return DagValue > 0 ? std::optional(Value / DagValue) : std::nullopt;
  }
};

/// One row for every metric, in the same order each time.
std::vector<SummaryRow> summarize(llvm::ArrayRef<Comparison> Results, llvm::StringRef Gpu,
                                  Selector S);

/// The rows with a count, as members of "cost", "code" and "simulated".
llvm::json::Value summaryToJSON(llvm::ArrayRef<SummaryRow> Rows);

} // namespace wavesel::bench

#endif
