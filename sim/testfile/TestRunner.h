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

/// An error means that the test could not be run to its end.
llvm::Expected<TestResult> runTest(Simulator &Sim, const KernelTest &Test,
                                   const RunOptions &Options = {});

} // namespace wavesel::sim

#endif
