// Sums up one selector against the DAG, over the inputs that both compiled.

#ifndef WAVESEL_BENCH_REPORT_SUMMARY_H
#define WAVESEL_BENCH_REPORT_SUMMARY_H

#include "bench/report/Measurement.h"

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
  bool HigherIsBetter = false;

  /// As in "code.instructions".
  std::string fullName() const;
  std::optional<double> in(const Figures &Numbers) const;
  std::optional<double> of(const FunctionFigures &F) const {
    return in(From == Code ? F.Code : F.Simulated);
  }
};

llvm::ArrayRef<Metric> metrics();

/// A figure of one file or function, by a selector and by the DAG.
struct Sample {
  const Comparison *In;
  double Value, DagValue;
  /// Null for a file's cost.
  const FunctionFigures *Own = nullptr, *OfDag = nullptr;

  /// A zero counts as one.
  double ratio() const { return std::max(Value, 1.0) / std::max(DagValue, 1.0); }
  std::string name() const { return Own ? In->File + ": " + Own->Name : In->File; }
};

/// Wherever both sides have the figure.
std::vector<Sample> collectSamples(llvm::ArrayRef<Comparison> Results, llvm::StringRef Gpu,
                                   Selector S, const Metric &M);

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
