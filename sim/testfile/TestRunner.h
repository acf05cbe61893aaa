// Runs one test on the simulator and checks its outputs.

#ifndef WAVESEL_SIM_TESTFILE_TESTRUNNER_H
#define WAVESEL_SIM_TESTFILE_TESTRUNNER_H

#include "sim/Simulator.h"
#include "sim/testfile/TestFile.h"

namespace wavesel::sim {

struct TestResult {
  Counts Executed;
  /// For each output that is wrong: its first wrong element, with the wanted and actual values.
  std::vector<std::string> Mismatches;
};

/// Garbage, overwritten with the values of \p Input if there is one.
std::vector<uint8_t> layOut(size_t Size, const TestArgument *Input, uint64_t Seed);

/// Where the test and the kernel leave it open, the largest workgroup that divides the grid.
Extent chooseGroupSize(const Kernel &K, const KernelTest &Test);

/// An error means that the test could not be run to its end.
llvm::Expected<TestResult> runTest(Simulator &Sim, const KernelTest &Test,
                                   const RunOptions &Options = {});

} // namespace wavesel::sim

#endif
