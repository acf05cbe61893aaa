// Runs two benchmarks: whole compilations to an object file, and traced ones to assembly. They are
// apart so that the trace adds nothing to the whole time or to the memory.

#include "bench/run/Child.h"

#include "bench/run/Assembly.h"
#include "bench/run/Inputs.h"
#include "bench/run/Process.h"
#include "bench/run/SelectionTime.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"

#include <benchmark/benchmark.h>

#include <cmath>

using namespace llvm;

namespace wavesel::bench {
namespace {

/// Keeps each benchmark's fastest repetition, as the figure of the benchmark's name.
class FastestRun : public benchmark::BenchmarkReporter {
public:
  explicit FastestRun(Figures &Cost) : Cost(Cost) {}

  bool ReportContext(const Context &) override { return true; }
  void ReportRuns(const std::vector<Run> &Runs) override {
    for (const Run &R : Runs) {
      if (R.run_type != Run::RT_Iteration)
        continue;
      bool IsManual = R.run_name.time_type == "manual_time";
      uint64_t Time = std::llround(IsManual ? R.GetAdjustedRealTime() : R.GetAdjustedCPUTime());
      uint64_t &Best = Cost.try_emplace(R.run_name.function_name, Time).first->second;
      Best = std::min(Best, Time);
    }
  }

private:
  Figures &Cost;
};

} // namespace

/// Not from getrusage, whose figure starts at the parent's and survives exec.
static Expected<uint64_t> peakResidentKiB() {
  auto Status = MemoryBuffer::getFileAsStream("/proc/self/status");
  uint64_t KiB = 0;
  if (!Status || (*Status)->getBuffer().split("VmHWM:").second.ltrim().consumeInteger(10, KiB))
    return createStringError("cannot read the peak memory from /proc/self/status");
  return KiB;
}

void measureHere(StringRef File, const Compiler &How, StringRef ObjectPath,
                 StringRef AssemblyPath) {
  ExitOnError Check("error: ");
  Measurement Result;
  std::string Object, Assembly;

  // Code generation changes the module, so each repetition is one iteration on a fresh one.
  auto Add = [&](const char *Name, auto Iteration) {
    auto Repetition = [&, Iteration](benchmark::State &State) {
      LLVMContext Context;
      std::unique_ptr<Module> M = Check(readInput(File, Context));
      while (State.KeepRunning())
        Iteration(*M, State);
      Result.Cost.try_emplace("peak_memory_kib", Check(peakResidentKiB()));
    };
    return benchmark::RegisterBenchmark(Name, Repetition)
        ->Iterations(1)
        ->Repetitions(How.Asked.Quick ? 1 : static_cast<int>(How.Asked.Repetitions))
        ->Unit(benchmark::kMicrosecond);
  };
  Add("compile_us", [&](Module &M, benchmark::State &) {
    Object = Check(How.compile(M, CodeGenFileType::ObjectFile));
  });
  Add("selection_us", [&](Module &M, benchmark::State &State) {
    auto Compile = [&] { Assembly = Check(How.compile(M, CodeGenFileType::AssemblyFile)); };
    if (How.Asked.Quick)
      return Compile();
    std::chrono::duration<double> Time = timeSelection(Compile);
    State.SetIterationTime(Time.count());
  })->UseManualTime();
  FastestRun Reporter(Result.Cost);
  benchmark::RunSpecifiedBenchmarks(&Reporter, "all");

  Result.Functions = readFunctions(Assembly);
  if (How.Asked.Quick)
    Result.Cost.clear();
  Check(writeWhole(ObjectPath, Object));
  Check(writeWhole(AssemblyPath, Assembly));
  outs() << toJSON(Result) << '\n';
}

} // namespace wavesel::bench
