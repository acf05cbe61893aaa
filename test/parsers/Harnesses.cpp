// libFuzzer's entry points for the parsers that we wrote. --parser=NAME chooses one.

#include "bench/report/HtmlReport.h"
#include "bench/report/Regressions.h"
#include "bench/report/Tables.h"
#include "sim/Simulator.h"
#include "sim/testfile/TestFile.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace wavesel;

namespace {

void testFile(StringRef Bytes) {
  const auto Tests = expectedToOptional(sim::parseTests({Bytes, "input"}));
  if (!Tests)
    return;
  // What the runner relies on.
  for (const sim::KernelTest &Test : *Tests)
    for (const sim::TestArgument &Output : make_second_range(Test.Outputs)) {
      if (Output.Values.empty() || Output.Type.offsetOf(Output.components() - 1) >= Output.size())
        std::abort();
      Output.Type.print(Output.Values.back());
      if (!Output.Type.matches(Output.Values.back(), Output.Values.back(), Output.Allowed))
        std::abort();
    }
}

/// Also runs the start of the code, since that is where a descriptor or an encoding is believed.
void codeObject(StringRef Bytes) {
  const auto Loaded = expectedToOptional(sim::Simulator::load({Bytes, "input"}));
  if (!Loaded)
    return;
  sim::Simulator &Sim = **Loaded;
  sim::RunOptions Options;
  Options.StepBudget = 200;
  sim::Memory Global;
  Global.seed([](uint64_t Address) { return Address; });
  for (const sim::Kernel &K : ArrayRef(Sim.object().Kernels).take_front(2)) {
    sim::Launch What;
    What.GridSize = What.GroupSize = K.RequiredGroupSize.value_or(sim::Extent{2, 1, 1});
    for (const sim::Parameter &P : ArrayRef(K.Parameters).take_front(16))
      What.Arguments.emplace_back().Bytes.resize(P.isSharedPointer() ? 0 : P.Size);
    consumeError(Sim.run(K, What, Global, Options).takeError());
  }
  for (const sim::Function &F : ArrayRef(Sim.object().Functions).take_front(2))
    consumeError(Sim.runShader(F.Name, {}, Global, Options).takeError());
}

void report(StringRef Bytes) {
  const auto Run = expectedToOptional(bench::parseReport(Bytes));
  if (!Run)
    return;
  bench::printFunctions(nulls(), Run->Results);
  bench::printLatency(nulls(), Run->Asked.Gpus, Run->Latency);
  // The page holds the other tables.
  bench::reportToHTML(*Run);
  consumeError(bench::compareRuns(nulls(), *Run, *Run, {}).takeError());
  // Whatever was read can be saved and read again.
  ExitOnError()(bench::parseReport(bench::reportToJSON(*Run)));
}

constexpr std::pair<StringLiteral, void (*)(StringRef)> Parsers[] = {
    {"--parser=test-file", testFile},
    {"--parser=code-object", codeObject},
    {"--parser=report", report}};

void (*Chosen)(StringRef);

} // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer's own.
extern "C" int LLVMFuzzerInitialize(int *Argc, char ***Argv) {
  for (const auto &[Flag, Parse] : Parsers)
    if (is_contained(ArrayRef(*Argv, *Argc), Flag))
      Chosen = Parse;
  if (!Chosen)
    reportFatalUsageError("give --parser=test-file, code-object or report");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Chosen(toStringRef(ArrayRef(Data, Size)));
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
