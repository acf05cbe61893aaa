// wavesel-bench FILES-OR-FOLDERS: compares wavesel, the DAG and stock GlobalISel. It starts itself
// again for each measurement, since a selector may crash or hang and memory needs a clean process.

#include "bench/Child.h"
#include "bench/Inputs.h"
#include "bench/JsonReport.h"
#include "bench/Latency.h"
#include "bench/Process.h"
#include "bench/Simulation.h"
#include "bench/Tables.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <climits>

using namespace llvm;
using namespace wavesel::bench;

namespace {

enum ExitCode : uint8_t { Measured, BadInput, WaveselFailed };

struct CommandLine {
  cl::OptionCategory Category{"Benchmark options"};
  cl::cat Ours{Category};
  cl::list<std::string> Paths{cl::Positional, cl::OneOrMore, Ours, cl::desc("FILES-OR-FOLDERS")};
  cl::list<std::string> Gpus{"gpu",
                             Ours,
                             cl::CommaSeparated,
                             cl::value_desc("list"),
                             cl::list_init<std::string>({"gfx942", "gfx1100"}),
                             cl::desc("GPUs to compile for (default: gfx942,gfx1100)")};
  cl::opt<char> Level{"O", Ours, cl::Prefix, cl::init('2'),
                      cl::desc("Optimization level, 0 to 3 (default: 2)")};
  cl::opt<std::string> Features{"mattr", Ours, cl::value_desc("+a,-b"),
                                cl::desc("Target features")};
  cl::opt<std::string> Without{"without", Ours, cl::value_desc("regex"),
                               cl::desc("Leave out the files whose names match")};
  cl::opt<unsigned> Repetitions{"repetitions", Ours, cl::init(3),
                                cl::desc("Take the fastest of so many runs (default: 3)")};
  cl::opt<unsigned> TimeLimit{"time-limit", Ours, cl::init(300), cl::value_desc("seconds"),
                              cl::desc("For one file, GPU and selector (default: 300; 0: none)")};
  cl::opt<bool> Functions{"functions", Ours, cl::desc("Print each function's figures too")};
  cl::opt<bool> Latency{"latency", Ours, cl::desc("Instead, time each file through the library, with its set-up kept")};
  cl::opt<std::string> Json{"json", Ours, cl::value_desc("file"),
                            cl::desc("Write every figure to this file")};

  // What a child is told, besides the user's own arguments.
  cl::opt<std::string> ChildFile{"child-file", cl::ReallyHidden};
  cl::opt<std::string> ChildGpu{"child-gpu", cl::ReallyHidden};
  cl::opt<std::string> ChildObject{"child-object", cl::ReallyHidden};
  cl::opt<Selector> ChildSelector{"child-selector", cl::ReallyHidden,
                                  cl::values(clEnumValN(Wavesel, SelectorNames[Wavesel], ""),
                                             clEnumValN(Dag, SelectorNames[Dag], ""),
                                             clEnumValN(Stock, SelectorNames[Stock], ""))};

  Expected<Settings> settings() const {
    std::optional<CodeGenOptLevel> Parsed = CodeGenOpt::parseLevel(Level);
    if (!Parsed)
      return createStringError("-O takes 0, 1, 2 or 3");
    if (Repetitions < 1 || Repetitions > INT_MAX)
      return createStringError("--repetitions takes a number from 1 to " + Twine(INT_MAX));
    Settings Asked{{}, Features, *Parsed, Repetitions, TimeLimit};
    for (const std::string &Gpu : Gpus)
      if (!is_contained(Asked.Gpus, Gpu))
        Asked.Gpus.push_back(Gpu);
    return Asked;
  }
};

struct Parent {
  const Settings &Asked;
  std::string Program;
  ArrayRef<char *> Arguments;

  Expected<Measurement> runChild(const Comparison &C, Selector S, StringRef Object) const {
    SmallVector<StringRef> Command = {
        Program,          "--child-file",   C.File, "--child-gpu", C.Gpu, "--child-selector",
        SelectorNames[S], "--child-object", Object};
    append_range(Command, Arguments);
    Expected<std::string> Output = runProgram(Command, Asked.TimeLimit);
    if (!Output)
      return Output.takeError();
    return json::parse<Measurement>(*Output);
  }

  void measure(Comparison &C, Selector S) const {
    Measurement &M = C.By[S];
    ScratchFile Object;
    if (Error E = runChild(C, S, Object.path()).moveInto(M)) {
      M.Failure = toString(std::move(E));
      return;
    }
    SmallString<128> Tests(C.File);
    sys::path::replace_extension(Tests, "test");
    if (sys::fs::exists(Tests))
      if (Error E = simulate(Object.path(), Tests, Asked.TimeLimit, M.Functions))
        M.SimulationFailure = toString(std::move(E));
  }

  std::vector<Comparison> measureAll(ArrayRef<std::string> Files) const {
    std::vector<Comparison> Results;
    for (const std::string &Gpu : Asked.Gpus)
      for (const std::string &File : Files) {
        Comparison &C = Results.emplace_back(Comparison{File, Gpu, {}});
        errs() << formatv("[{0}/{1}] {2} on {3}:", Results.size(), Files.size() * Asked.Gpus.size(),
                          File, Gpu);
        for (Selector S : Selectors) {
          errs() << ' ' << SelectorNames[S];
          measure(C, S);
          errs() << (C.By[S].Failure ? " (failed)" : "");
        }
        errs() << '\n';
      }
    return Results;
  }
};

} // namespace

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  CommandLine Args;
  cl::HideUnrelatedOptions(Args.Category);
  cl::ParseCommandLineOptions(Argc, Argv, "Compares wavesel, the DAG and stock GlobalISel\n");

  ExitOnError Check("wavesel-bench: error: ", BadInput);
  const Settings Asked = Check(Args.settings());
  Check(setUpTarget(Asked));
  if (!Args.ChildFile.empty()) {
    // Only a line of a crash is reported, so it need not be slow or leave a core.
    sys::Process::PreventCoreFiles();
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/1);
    measureHere(Args.ChildFile, {Asked, Args.ChildGpu, Args.ChildSelector}, Args.ChildObject);
    return Measured;
  }

  const std::vector<std::string> Files = Check(findInputs(Args.Paths, Args.Without));
  for (const std::string &File : Files)
    Check(checkInput(File, Asked.Gpus));
  if (!Args.Json.empty())
    Check(checkWritable(Args.Json));

  raw_ostream &OS = Args.Json == "-" ? errs() : outs();
  if (Args.Latency) {
    json::Object Latency = ExitOnError("wavesel-bench: error: ", WaveselFailed)(measureLatency(OS, Asked, Files));
    if (!Args.Json.empty())
      Check(writeReport(Args.Json, Asked, {}, std::move(Latency)));
    return Measured;
  }

  const Parent Runner{Asked, sys::fs::getMainExecutable(Argv[0], nullptr),
                      ArrayRef(Argv, Argc).drop_front()};
  const std::vector<Comparison> Results = Runner.measureAll(Files);

  OS << '\n';
  if (Args.Functions)
    printFunctions(OS, Results);
  for (const std::string &Gpu : Asked.Gpus)
    printSummary(OS, Results, Gpu);
  printFailures(OS, Results);
  if (!Args.Json.empty())
    Check(writeReport(Args.Json, Asked, Results));
  return any_of(Results, [](const Comparison &C) { return C.By[Wavesel].Failure.has_value(); })
             ? WaveselFailed
             : Measured;
}
