// Links each selector's code and gives each test a process of its own, since a kernel may hang and
// the runtime aborts on a memory fault.

#include "bench/device/DeviceRunner.h"

#include "bench/device/TestLaunch.h"
#include "bench/run/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace wavesel::bench {

static SmallString<128> testsBeside(StringRef File) {
  SmallString<128> Path(File);
  sys::path::replace_extension(Path, "test");
  return Path;
}

/// The runtime loads only shared objects.
static Error compileAndLink(const Runner &Children, StringRef File, StringRef Gpu, Selector S,
                            StringRef LinkedPath) {
  Expected<Runner::Output> Compiled = Children.compile(File, Gpu, S);
  if (!Compiled)
    return Compiled.takeError();
  const ScratchFile Object;
  Object.write(Compiled->Object);
  return runProgram({LLD_PATH, "-shared", "--no-undefined", Object.path(), "-o", LinkedPath},
                    Children.Asked.TimeLimit)
      .takeError();
}

static Expected<DeviceOutcome> runTest(const Runner &Children, StringRef File, size_t Index,
                                       StringRef LinkedPath) {
  const std::string Number = utostr(Index);
  SmallVector<StringRef> Command = {Children.Program, "--child-file",   File,      "--child-test",
                                    Number,           "--child-object", LinkedPath};
  append_range(Command, Children.Arguments);
  Expected<std::string> Printed = runProgram(Command, Children.Asked.TimeLimit);
  if (!Printed)
    return Printed.takeError();
  // A kernel may print too.
  return json::parse<DeviceOutcome>(StringRef(*Printed).rtrim().rsplit('\n').second);
}

static void runFile(const Runner &Children, StringRef Gpu, MutableArrayRef<DeviceTest> Tests) {
  const std::string &File = Tests.front().File;
  const std::array<ScratchFile, DeviceSelectors.size()> Linked;
  for (Selector S : DeviceSelectors)
    if (Error E = compileAndLink(Children, File, Gpu, S, Linked[S].path())) {
      const std::string Why = "no code object: " + toString(std::move(E));
      for (DeviceTest &Test : Tests)
        Test.By[S].Failure = Why;
    }
  // The selectors take turns, so that a drift of the GPU's clock touches both.
  for (auto [Index, Test] : enumerate(Tests))
    for (Selector S : DeviceSelectors)
      if (DeviceOutcome &Outcome = Test.By[S]; !Outcome.Failure)
        if (Error E = runTest(Children, File, Index, Linked[S].path()).moveInto(Outcome))
          Outcome.Failure = toString(std::move(E));
}

Expected<DeviceReport> runOnDevice(const Runner &Children, const DeviceIdentity &Device,
                                   ArrayRef<std::string> Files) {
  std::vector<std::vector<DeviceTest>> ByFile;
  for (const std::string &File : Files) {
    if (!sys::fs::exists(testsBeside(File))) {
      errs() << File << " has no tests, and is left out\n";
      continue;
    }
    Expected<std::vector<sim::KernelTest>> Tests = sim::readTests(testsBeside(File));
    if (!Tests)
      return Tests.takeError();
    std::vector<DeviceTest> &Planned = ByFile.emplace_back();
    for (const sim::KernelTest &Test : *Tests)
      Planned.push_back({File, Test.Name, Test.KernelName, {}});
  }
  if (ByFile.empty())
    return createStringError("--device needs a NAME.test beside at least one input");

  DeviceReport Report{Device, {}};
  for (auto [Index, Tests] : enumerate(ByFile)) {
    errs() << formatv("[{0}/{1}] {2}\n", Index + 1, ByFile.size(), Tests.front().File);
    runFile(Children, Device.Gpu, Tests);
    append_range(Report.Tests, Tests);
  }
  return Report;
}

void runDeviceChild(const std::string &Library, StringRef File, unsigned TestIndex,
                    StringRef ObjectPath, unsigned Repetitions) {
  const ExitOnError Check("error: ");
  const std::vector<sim::KernelTest> Tests = Check(sim::readTests(testsBeside(File)));
  if (TestIndex >= Tests.size())
    Check(createStringError("the tests have changed during the run"));
  const auto Object = Check(errorOrToExpected(MemoryBuffer::getFile(ObjectPath)));
  const DeviceOutcome Outcome =
      launchHere(Check(Hip::open(Library)), Object->getBuffer(), Tests[TestIndex], Repetitions);
  outs() << '\n' << toJSON(Outcome) << '\n';
}

} // namespace wavesel::bench
