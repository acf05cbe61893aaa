// Writes and reads the report that docs/benchmark.md describes.

#ifndef WAVESEL_BENCH_REPORT_JSONREPORT_H
#define WAVESEL_BENCH_REPORT_JSONREPORT_H

#include "bench/Settings.h"
#include "bench/report/DeviceReport.h"

namespace wavesel::bench {

/// One run of the benchmark.
struct Report {
  Settings Asked{};
  std::string WaveselVersion, LlvmVersion, HostCpu;
  std::vector<Comparison> Results;
  llvm::json::Object Latency;
  std::optional<DeviceReport> Device = {};
};

/// With this program's versions and this machine's processor, and no results yet.
Report startReport(const Settings &Asked);

/// Fails now if a report could not be written later. Leaves nothing behind.
llvm::Error checkWritable(llvm::StringRef Path);

std::string reportToJSON(const Report &Run);

/// Takes any bytes.
llvm::Expected<Report> parseReport(llvm::StringRef Text);
llvm::Expected<Report> readReport(llvm::StringRef Path);

} // namespace wavesel::bench

#endif
