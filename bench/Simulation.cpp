// Links an object file, and sums the simulator's counts over each kernel's tests.

#include "bench/Simulation.h"

#include "bench/Process.h"
#include "test/sim/testfile/TestRunner.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace wavesel::bench {

static Expected<std::unique_ptr<sim::Simulator>> linkAndLoad(StringRef Object, unsigned Seconds) {
  ScratchFile Linked;
  if (Error E = runProgram({LLD_PATH, "-shared", Object, "-o", Linked.path()}, Seconds).takeError())
    return E;
  return sim::Simulator::load({Linked.read(), "the code object"});
}

/// Counts from a run that computes wrong values are worth nothing, so that is an error too.
static Expected<sim::Counts> count(sim::Simulator &Sim, sim::KernelTest Test) {
  // As wavesel-sim does by default.
  for (sim::TestArgument &Output : make_second_range(Test.Outputs))
    Output.Allowed.InfinityForNan = true;
  Expected<sim::TestResult> Result = sim::runTest(Sim, Test);
  if (!Result)
    return Result.takeError();
  if (!Result->Mismatches.empty())
    return createStringError(Result->Mismatches.front());
  return Result->Executed;
}

Error simulate(StringRef ObjectPath, StringRef TestsPath, unsigned LinkSeconds,
               MutableArrayRef<FunctionFigures> Functions) {
  auto Text = MemoryBuffer::getFile(TestsPath);
  if (!Text)
    return createFileError(TestsPath, Text.getError());
  Expected<std::vector<sim::KernelTest>> Tests = sim::parseTests(**Text);
  if (!Tests)
    return Tests.takeError();
  Expected<std::unique_ptr<sim::Simulator>> Sim = linkAndLoad(ObjectPath, LinkSeconds);
  if (!Sim)
    return Sim.takeError();

  std::map<std::string, sim::Counts> Passing;
  std::vector<std::pair<std::string, std::string>> KernelsAndFailures;
  for (const sim::KernelTest &Test : *Tests) {
    if (Expected<sim::Counts> Executed = count(**Sim, Test))
      Passing[Test.KernelName] += *Executed;
    else
      KernelsAndFailures.emplace_back(Test.KernelName, "test '" + Test.Name +
                                                           "': " + toString(Executed.takeError()));
  }
  for (const std::string &Kernel : make_first_range(KernelsAndFailures))
    Passing.erase(Kernel);

  for (FunctionFigures &F : Functions)
    if (auto Found = Passing.find(F.Name); Found != Passing.end())
      for (auto [Unit, Count] : zip(sim::UnitNames, Found->second.ByUnit))
        F.Simulated[Unit.str()] = Count;
  if (!KernelsAndFailures.empty())
    return createStringError(KernelsAndFailures.front().second);
  return Error::success();
}

} // namespace wavesel::bench
