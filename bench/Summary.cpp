// The table of metrics, and the pairing of each figure with the DAG's.

#include "bench/Summary.h"

#include <cmath>

using namespace llvm;

namespace wavesel::bench {

using enum Metric::Source;
using enum Metric::Combination;

static constexpr StringLiteral SourceNames[] = {"cost", "code", "simulated"};

static constexpr Metric Metrics[] = {
    {Cost, "selection_us", Sum, "selection, total ms", 1000},
    {Cost, "compile_us", Sum, "whole compile, total ms", 1000},
    {Cost, "peak_memory_kib", GeometricMean, "peak memory, mean MiB", 1024},
    {Code, "instructions", GeometricMean, "instructions, mean"},
    {Code, "valu", GeometricMean, "VALU instructions, mean"},
    {Code, "vgprs", GeometricMean, "VGPRs, mean"},
    {Code, "sgprs", GeometricMean, "SGPRs, mean"},
    {Code, "scratch_bytes", Sum, "scratch, total bytes"},
    {Code, "occupancy", GeometricMean, "occupancy, mean waves"},
    {Simulated, "salu", Sum, "simulated SALU, total"},
    {Simulated, "valu", Sum, "simulated VALU, total"},
    {Simulated, "smem", Sum, "simulated SMEM, total"},
    {Simulated, "vmem", Sum, "simulated VMEM, total"},
    {Simulated, "lds", Sum, "simulated LDS, total"},
    {Simulated, "branch", Sum, "simulated branches, total"},
    {Simulated, "wait", Sum, "simulated waits, total"},
};

static void addPair(SummaryRow &Row, const Figures &Own, const Figures &OfDag) {
  auto Value = Own.find(Row.Of->Name), DagValue = OfDag.find(Row.Of->Name);
  if (Value == Own.end() || DagValue == OfDag.end())
    return;
  // A single zero would wipe out a geometric mean, so it counts as one.
  auto Term = [&](uint64_t Figure) {
    auto X = static_cast<double>(Figure);
    return Row.Of->Combined == Sum ? X : std::log(std::max(X, 1.0));
  };
  ++Row.Count;
  Row.Value += Term(Value->second);
  Row.DagValue += Term(DagValue->second);
}

static void addFile(SummaryRow &Row, const Measurement &Own, const Measurement &OfDag) {
  if (Row.Of->From == Cost)
    return addPair(Row, Own.Cost, OfDag.Cost);
  auto Part = Row.Of->From == Code ? &FunctionFigures::Code : &FunctionFigures::Simulated;
  for (const FunctionFigures &F : Own.Functions)
    if (const FunctionFigures *Twin = OfDag.function(F.Name))
      addPair(Row, F.*Part, Twin->*Part);
}

std::vector<SummaryRow> summarize(ArrayRef<Comparison> Results, StringRef Gpu, Selector S) {
  std::vector<SummaryRow> Rows;
  for (const Metric &M : Metrics) {
    SummaryRow Row{&M};
    for (const Comparison &C : Results)
      if (C.Gpu == Gpu)
        addFile(Row, C.By[S], C.By[Dag]);
    if (M.Combined == GeometricMean && Row.Count) {
      Row.Value = std::exp(Row.Value / Row.Count);
      Row.DagValue = std::exp(Row.DagValue / Row.Count);
    }
    Rows.push_back(Row);
  }
  return Rows;
}

json::Value summaryToJSON(ArrayRef<SummaryRow> Rows) {
  json::Object Result;
  for (StringRef Source : SourceNames)
    Result[Source] = json::Object();
  for (const SummaryRow &Row : Rows)
    if (Row.Count)
      (*Result.getObject(SourceNames[Row.Of->From]))[Row.Of->Name] =
          json::Object{{"count", Row.Count},
                       {"value", Row.Value},
                       {"dag", Row.DagValue},
                       {"ratio", Row.ratio()}};
  return Result;
}

} // namespace wavesel::bench
