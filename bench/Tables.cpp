// Lays out the tables of functions, of totals and of failures.

#include "bench/Tables.h"

#include "bench/Summary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace wavesel::bench {

static constexpr const char *FunctionColumns[] = {"instructions", "valu",          "vgprs",
                                                  "sgprs",        "scratch_bytes", "occupancy"};

static void printFunction(raw_ostream &OS, const Comparison &C, StringRef Name) {
  OS << formatv("{0}: {1} on {2}\n{3,9}", C.File, Name, C.Gpu, "");
  for (const char *Column : FunctionColumns)
    OS << formatv("{0,14}", Column);
  for (Selector S : Selectors) {
    if (!C.By[S].Taken)
      continue;
    OS << formatv("\n  {0,-7}", SelectorNames[S]);
    const FunctionFigures *F = C.By[S].function(Name);
    for (const char *Column : FunctionColumns)
      OS << formatv("{0,14}", F && F->Code.contains(Column) ? utostr(F->Code.at(Column)) : "-");
  }
  OS << "\n\n";
}

void printFunctions(raw_ostream &OS, ArrayRef<Comparison> Results) {
  for (const Comparison &C : Results)
    if (const auto *Any = find_if(C.By, [](const Measurement &M) { return M.compiled(); });
        Any != C.By.end())
      for (const FunctionFigures &F : Any->Functions)
        printFunction(OS, C, F.Name);
}

static constexpr const char *Cells = " |{0,5} {1,11} {2,11} {3,6}";

static void printCells(raw_ostream &OS, const SummaryRow &Row) {
  auto Shown = [&](double Value) {
    return Row.Count ? formatv("{0:f1}", Value / Row.Of->Scale).str() : "-";
  };
  std::optional<double> Ratio = Row.ratio();
  OS << formatv(Cells, Row.Count, Shown(Row.Value), Shown(Row.DagValue),
                Ratio ? formatv("{0:f3}", *Ratio).str() : "-");
}

void printSummary(raw_ostream &OS, ArrayRef<Comparison> Results, StringRef Gpu) {
  auto OnGpu = make_filter_range(Results, [&](const Comparison &C) { return C.Gpu == Gpu; });
  OS << formatv("{0}: of {1} files", Gpu, std::distance(OnGpu.begin(), OnGpu.end()));
  auto WasRun = [&](Selector S) {
    return any_of(OnGpu, [&](const Comparison &C) { return C.By[S].Taken; });
  };
  for (Selector S : make_filter_range(Selectors, WasRun))
    OS << formatv(", {0} compiled {1}", SelectorNames[S],
                  count_if(OnGpu, [&](const Comparison &C) { return C.By[S].compiled(); }));

  OS << formatv("\n{0,34}", "");
  for (Selector S : {Wavesel, Stock})
    if (WasRun(S))
      OS << formatv(Cells, "n", SelectorNames[S], SelectorNames[Dag], "ratio");
  OS << '\n';
  for (auto [Ours, Theirs] :
       zip(summarize(Results, Gpu, Wavesel), summarize(Results, Gpu, Stock))) {
    if (!Ours.Count && !Theirs.Count)
      continue;
    OS << formatv("  {0,-32}", Ours.Of->Label);
    printCells(OS, Ours);
    if (WasRun(Stock))
      printCells(OS, Theirs);
    OS << '\n';
  }
  OS << '\n';
}

void printFailures(raw_ostream &OS, ArrayRef<Comparison> Results) {
  for (Selector S : Selectors)
    for (const Comparison &C : Results)
      for (auto [Step, Cause] : {std::pair{"compile", &C.By[S].Failure},
                                 std::pair{"pass its tests", &C.By[S].SimulationFailure}})
        if (*Cause)
          OS << formatv("{0} on {1} does not {2} with {3}:\n  {4}\n", C.File, C.Gpu, Step,
                        SelectorNames[S], StringRef(**Cause).take_front(300));
}

} // namespace wavesel::bench
