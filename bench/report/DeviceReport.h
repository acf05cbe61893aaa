// What a run on a device finds, as a table and in JSON.

#ifndef WAVESEL_BENCH_REPORT_DEVICEREPORT_H
#define WAVESEL_BENCH_REPORT_DEVICEREPORT_H

#include "bench/report/Measurement.h"

namespace wavesel::bench {

constexpr std::array DeviceSelectors = {Wavesel, Dag};

struct DeviceIdentity {
  std::string Name, Gpu, Library;
  /// The library only imitates the runtime, so its times are not a GPU's.
  bool IsStandIn = false;
};

/// Exactly one member is set.
struct DeviceOutcome {
  std::optional<uint64_t> Nanoseconds = {};
  std::optional<std::string> Failure = {}, Skipped = {};
};

struct DeviceTest {
  std::string File, Name, Kernel;
  std::array<DeviceOutcome, DeviceSelectors.size()> By;
};

struct DeviceReport {
  DeviceIdentity Device;
  std::vector<DeviceTest> Tests;

  /// Whether wavesel's code failed a test, or no test could be launched.
  bool waveselFailed() const;
};

void printDeviceReport(llvm::raw_ostream &OS, const DeviceReport &Run);

llvm::json::Value toJSON(const DeviceOutcome &Outcome);
llvm::json::Value toJSON(const DeviceTest &Test);
llvm::json::Value toJSON(const DeviceReport &Run);

bool fromJSON(const llvm::json::Value &V, DeviceOutcome &Outcome, llvm::json::Path P);
bool fromJSON(const llvm::json::Value &V, DeviceTest &Test, llvm::json::Path P);
bool fromJSON(const llvm::json::Value &V, DeviceReport &Run, llvm::json::Path P);

} // namespace wavesel::bench

#endif
