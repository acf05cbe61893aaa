// Runs the tests beside each file on the device, with wavesel's code and with the DAG's.

#ifndef WAVESEL_BENCH_DEVICE_DEVICERUNNER_H
#define WAVESEL_BENCH_DEVICE_DEVICERUNNER_H

#include "bench/report/DeviceReport.h"
#include "bench/run/Runner.h"

namespace wavesel::bench {

/// Fails before anything runs if a file of tests is bad, or if there is none.
llvm::Expected<DeviceReport> runOnDevice(const Runner &Children, const DeviceIdentity &Device,
                                         llvm::ArrayRef<std::string> Files);

/// The child's side: runs one of the tests beside \p File, and prints its outcome as JSON.
void runDeviceChild(const std::string &Library, llvm::StringRef File, unsigned TestIndex,
                    llvm::StringRef ObjectPath, unsigned Repetitions);

} // namespace wavesel::bench

#endif
