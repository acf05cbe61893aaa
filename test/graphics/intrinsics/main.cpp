// wavesel-intrinsics: checks generated calls of every buffer, image and graphics intrinsic against
// the DAG.

#include "support/Version.h"
#include "test/graphics/intrinsics/Checker.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace wavesel;
using namespace wavesel::graphics;

namespace {

const cl::cat Ours(oracle::checkerOptions());
cl::opt<std::string>
    Only("only", cl::value_desc("regex"),
         cl::desc("Check only the intrinsics whose names, after llvm.amdgcn., match this"),
         cl::init(".*"), Ours);
cl::opt<unsigned> Rounds("rounds", cl::desc("Walk the table this many times (1)"), cl::init(1),
                         Ours);
cl::opt<unsigned> Percent("percent", cl::desc("Check only a sample of the cases (100)"),
                          cl::init(100), Ours);
cl::opt<uint64_t> Seed("seed", cl::desc("Chooses the sample (1)"), cl::init(1), Ours);
cl::opt<unsigned> OnlyCase("case", cl::desc("Check only the case with this number"), Ours);
cl::opt<bool> Print("print", cl::desc("Print the cases' IR, and stop"), Ours);
cl::opt<bool> Verbose("verbose", cl::desc("List every case"), Ours);
cl::opt<unsigned> Trace("trace", cl::desc("Print what this lane does in a case that differs"),
                        Ours);

constexpr unsigned PercentConclusiveNeeded = 95;

Expected<std::vector<Job>> chooseJobs(ArrayRef<Entry> Entries) {
  Regex Wanted("^(" + Only + ")$");
  if (std::string Why; !Wanted.isValid(Why))
    return createStringError("--only: " + Why);
  oracle::Random R(Seed);
  std::vector<Job> Jobs;
  for (const Entry &E : Entries) {
    if (!Wanted.match(E.Intrinsic))
      continue;
    if (OnlyCase.getNumOccurrences())
      Jobs.push_back({&E, OnlyCase});
    else
      for (unsigned Number = 0; Number < Rounds * E.Weight; ++Number)
        if (R.percent(Percent))
          Jobs.push_back({&E, Number});
  }
  if (Jobs.empty())
    return createStringError("there is no case to check");
  return Jobs;
}

void report(const Job &J, Outcome What, StringRef Why) {
  constexpr StringLiteral Words[] = {"agrees", "refused", "only the DAG fails", "inconclusive",
                                     "FAILS"};
  if (Verbose || What >= Outcome::Inconclusive)
    outs() << formatv("--only={0} --case={1}: {2}{3}{4}\n", J.Of->Intrinsic, J.Number,
                      Words[static_cast<size_t>(What)], Why.empty() ? "" : ": ",
                      Why.split('\n').first);
}

bool summarize(const Tally &Counts) {
  auto [Agree, Refused, OnlyTested, Inconclusive, Failed] = Counts;
  outs() << formatv("{0}: {1} cases agree, {2} are inconclusive, {3} fail\n", describeToolchain(),
                    Agree, Inconclusive, Failed)
         << formatv("where the DAG fails: {0} are refused in words, {1} assemble\n", Refused,
                    OnlyTested);
  bool Conclusive = Agree && Agree * 100 >= (Agree + Inconclusive) * PercentConclusiveNeeded;
  if (!Conclusive && !Failed)
    outs() << formatv("too few cases were compared ({0}% of those that ran are needed)\n",
                      PercentConclusiveNeeded);
  return Conclusive && !Failed;
}

} // namespace

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  answerVersionFlag();
  cl::HideUnrelatedOptions(oracle::checkerOptions());
  if (!cl::ParseCommandLineOptions(Argc, Argv, "Checks intrinsics against the DAG\n", &errs()))
    return 2;
  ExitOnError Exit("wavesel-intrinsics: ", 2);
  Checker Both(Exit(Toolchain::reference()), Exit(Toolchain::tested()), report,
               Trace.getNumOccurrences() ? std::optional<unsigned>(Trace) : std::nullopt);
  std::vector<Entry> Entries =
      Exit(listIntrinsics(*sim::findGpu(oracle::chosenMachine().Processor), Both.lanes()));
  std::vector<Job> Jobs = Exit(chooseJobs(Entries));
  if (!Print)
    return summarize(Both.check(Jobs)) ? 0 : 1;
  for (auto [Number, J] : enumerate(Jobs))
    outs() << Both.write(J, "case" + std::to_string(Number)).Text;
  return 0;
}
