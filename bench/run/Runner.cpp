// Collects what the children measure, and adds what their code shows when it is read and run.

#include "bench/run/Runner.h"

#include "bench/run/Process.h"
#include "bench/run/Simulation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace wavesel::bench {

Error Runner::checkFlags() const {
  for (StringRef Flag : Asked.WaveselFlags)
    if (!Flag.starts_with("-") ||
        errorToBool(runProgram({Program, "--child-file=", Flag}, Asked.TimeLimit).takeError()))
      return createStringError("--wavesel-flag: neither wavesel nor LLVM takes '" + Flag + "'");
  return Error::success();
}

Expected<Runner::Output> Runner::compile(StringRef File, StringRef Gpu, Selector S) const {
  ScratchFile Object, Assembly;
  SmallVector<StringRef> Command = {Program,
                                    "--child-file",
                                    File,
                                    "--child-gpu",
                                    Gpu,
                                    "--child-selector",
                                    SelectorNames[S],
                                    "--child-object",
                                    Object.path(),
                                    "--child-assembly",
                                    Assembly.path()};
  if (S == Wavesel)
    append_range(Command, Asked.WaveselFlags);
  append_range(Command, Arguments);
  Expected<std::string> Printed = runProgram(Command, Asked.TimeLimit);
  if (!Printed)
    return Printed.takeError();
  Expected<Measurement> Measured = json::parse<Measurement>(*Printed);
  if (!Measured)
    return Measured.takeError();
  return Output{std::move(*Measured), Object.read(), Assembly.read()};
}

void Runner::measure(Comparison &C) const {
  std::array<Compiled, Selectors.size()> Units;
  auto Compile = [&](Selector S) -> Error {
    Expected<Output> Out = compile(C.File, C.Gpu, S);
    if (!Out)
      return Out.takeError();
    if (Error E = listObject(Out->Object, C.Gpu).moveInto(Units[S].Code))
      return E;
    C.By[S] = std::move(Out->Measured);
    Units[S].Into = &C.By[S];
    Units[S].Object = std::move(Out->Object);
    addStaticCycles(Units[S].Code, C.By[S].Functions);
    return Error::success();
  };
  for (Selector S : Selectors) {
    if (S == Stock && Asked.Quick)
      continue;
    errs() << ' ' << SelectorNames[S];
    C.By[S].Taken = true;
    if (Error E = Compile(S)) {
      C.By[S].Failure = toString(std::move(E));
      errs() << " (failed)";
    }
  }

  SmallString<128> Tests(C.File);
  sys::path::replace_extension(Tests, "test");
  for (StringRef Path : {StringRef(C.File), Tests.str()})
    if (ErrorOr<MD5::MD5Result> Digest = sys::fs::md5_contents(Path))
      C.Digest += Digest->digest().str();

  SmallVector<const Compiled *> Others;
  for (Selector S : Selectors)
    if (C.By[S].compiled() && sys::fs::exists(Tests))
      runTests(Units[S], Tests);
    else if (C.By[S].compiled() && S != Dag)
      Others.push_back(&Units[S]);
  if (Asked.Trials && C.By[Dag].compiled() && !Others.empty())
    runTrials(Units[Dag], Others, C.File, Asked.Trials);
}

std::vector<Comparison> Runner::measureAll(ArrayRef<std::string> Files) const {
  std::vector<Comparison> Results;
  for (const std::string &Gpu : Asked.Gpus)
    for (const std::string &File : Files) {
      Comparison &C = Results.emplace_back(Comparison{File, Gpu, {}, {}});
      errs() << formatv("[{0}/{1}] {2} on {3}:", Results.size(), Files.size() * Asked.Gpus.size(),
                        File, Gpu);
      measure(C);
      errs() << '\n';
    }
  return Results;
}

} // namespace wavesel::bench
