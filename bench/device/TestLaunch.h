// The work of a child process that runs one test on the device.

#ifndef WAVESEL_BENCH_DEVICE_TESTLAUNCH_H
#define WAVESEL_BENCH_DEVICE_TESTLAUNCH_H

#include "bench/device/Hip.h"
#include "sim/testfile/TestFile.h"

namespace wavesel::bench {

/// Checks the values of a first launch, and times \p Repetitions more. A failure ends the process
/// with an error, and what was taken from the runtime is freed only when the process ends.
DeviceOutcome launchHere(const Hip &Api, llvm::StringRef LinkedObject, const sim::KernelTest &Test,
                         unsigned Repetitions);

} // namespace wavesel::bench

#endif
