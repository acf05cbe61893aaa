// An opcode's share is its excess as a part of the DAG's figure, averaged over the functions, so
// that a large function weighs no more than a small one, as in the summary.

#include "bench/report/Losses.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace wavesel::bench {

namespace {

struct OpcodeSums {
  std::string Opcode;
  double Value = 0, DagValue = 0, Share = 0;
};

} // namespace

Expected<const Metric &> findFunctionMetric(StringRef FullName) {
  std::string Known;
  for (const Metric &M : metrics()) {
    if (M.From == Metric::Cost)
      continue;
    if (M.fullName() == FullName)
      return M;
    Known += ' ' + M.fullName();
  }
  return createStringError("there is no figure '" + FullName + "'; these are:" + Known);
}

/// The opcodes that differ, the largest loss first.
static std::vector<OpcodeSums> blame(ArrayRef<Sample> Samples, const Metric &By) {
  const std::string Figure = By.fullName();
  std::map<StringRef, OpcodeSums> ByOpcode;
  for (const Sample &S : Samples) {
    if (!S.Own->Opcodes.contains(Figure) || !S.OfDag->Opcodes.contains(Figure))
      continue;
    std::map<StringRef, std::pair<double, double>> Sides;
    for (const auto &[Opcode, Part] : S.Own->Opcodes.at(Figure))
      Sides[Opcode].first = static_cast<double>(Part);
    for (const auto &[Opcode, Part] : S.OfDag->Opcodes.at(Figure))
      Sides[Opcode].second = static_cast<double>(Part);
    for (auto [Opcode, Parts] : Sides) {
      OpcodeSums &Sums = ByOpcode[Opcode];
      Sums.Opcode = Opcode;
      Sums.Value += Parts.first;
      Sums.DagValue += Parts.second;
      Sums.Share += (Parts.first - Parts.second) / std::max(S.DagValue, 1.0) /
                    static_cast<double>(Samples.size());
    }
  }
  std::vector<OpcodeSums> Ranked;
  copy_if(make_second_range(ByOpcode), std::back_inserter(Ranked),
          [](const OpcodeSums &Sums) { return Sums.Share != 0; });
  std::ranges::sort(Ranked, std::greater(), &OpcodeSums::Share);
  return Ranked;
}

/// Up to \p Count losses and as many gains.
static std::vector<OpcodeSums> extremes(ArrayRef<OpcodeSums> Ranked, size_t Count) {
  std::vector<OpcodeSums> Result;
  for (auto [Index, Sums] : enumerate(Ranked))
    if (Sums.Share > 0 ? Index < Count : Ranked.size() - Index <= Count)
      Result.push_back(Sums);
  return Result;
}

void printLosses(raw_ostream &OS, ArrayRef<Comparison> Results, StringRef Gpu, const Metric &By,
                 unsigned Top) {
  constexpr size_t OpcodesPerFunction = 4;
  std::vector<Sample> Samples = collectSamples(Results, Gpu, Wavesel, By);
  if (Samples.empty()) {
    OS << formatv("{0}: no function has {1} from both wavesel and the DAG\n\n", Gpu, By.fullName());
    return;
  }
  auto Loss = [&](const Sample &S) { return By.HigherIsBetter ? 1 / S.ratio() : S.ratio(); };
  std::ranges::sort(Samples, std::greater(), Loss);
  ArrayRef<Sample> Losers =
      ArrayRef(Samples).take_while([&](const Sample &S) { return Loss(S) > 1; });
  OS << formatv("{0}: {1} of {2} functions lose in {3}\n", Gpu, Losers.size(), Samples.size(),
                By.fullName());

  if (!Losers.empty())
    OS << formatv("{0,8}{1,12}{2,12}  function\n", "ratio", "wavesel", "dag");
  for (const Sample &S : Losers.take_front(Top)) {
    OS << formatv("{0,8:f3}{1,12:f0}{2,12:f0}  {3}\n", S.ratio(), S.Value, S.DagValue, S.name());
    std::string Parts;
    for (const OpcodeSums &Sums : extremes(blame(S, By), OpcodesPerFunction))
      Parts += formatv("  {0}{1:f0} {2}", Sums.Share > 0 ? "+" : "", Sums.Value - Sums.DagValue,
                       Sums.Opcode);
    if (!Parts.empty())
      OS.indent(8) << Parts << '\n';
  }

  const std::vector<OpcodeSums> Opcodes = extremes(blame(Samples, By), Top);
  if (!Opcodes.empty())
    OS << formatv("\n{0,8}{1,12}{2,12}  opcode\n", "share", "wavesel", "dag");
  for (const OpcodeSums &Sums : Opcodes)
    OS << formatv("{0,8:p2}{1,12:f0}{2,12:f0}  {3}\n", Sums.Share, Sums.Value, Sums.DagValue,
                  Sums.Opcode);
  OS << '\n';
}

} // namespace wavesel::bench
