// Puts the settings, the summaries and the measurements into one versioned document.

#include "bench/JsonReport.h"

#include "bench/Summary.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace wavesel::bench {

/// Goes up when a member is removed or changes its meaning.
static constexpr int FormatVersion = 1;

Error checkWritable(StringRef Path) {
  if (Path == "-")
    return Error::success();
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
    return createFileError(Path, createStringError("not a regular file"));
  Expected<sys::fs::TempFile> Probe = sys::fs::TempFile::create(Path + ".temp-stream-%%%%%%");
  return Probe ? Probe->discard() : createFileError(Path, Probe.takeError());
}

Error writeReport(StringRef Path, const Settings &Asked, ArrayRef<Comparison> Results, json::Object Latency) {
  json::Object Summaries;
  for (const std::string &Gpu : Asked.Gpus) {
    json::Object BySelector;
    for (Selector S : {Wavesel, Stock})
      BySelector[SelectorNames[S]] = summaryToJSON(summarize(Results, Gpu, S));
    Summaries[Gpu] = std::move(BySelector);
  }
  const json::Value Report =
      json::Object{{"version", FormatVersion},
                   {"wavesel_version", WAVESEL_VERSION},
                   {"llvm_version", LLVM_VERSION_STRING},
                   {"host_cpu", sys::getHostCPUName()},
                   {"settings", json::Object{{"gpus", Asked.Gpus},
                                             {"features", Asked.Features},
                                             {"opt_level", static_cast<int>(Asked.Level)},
                                             {"repetitions", Asked.Repetitions},
                                             {"time_limit_s", Asked.TimeLimit}}},
                   {"summary", std::move(Summaries)},
                   {"latency", std::move(Latency)},
{"results", json::Array(Results)}};
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << formatv("{0:2}\n", Report);
    // A full disk must be noticed before the temporary file takes the report's place.
    auto &File = static_cast<raw_fd_ostream &>(OS);
    File.flush();
    std::error_code Code = File.error();
    File.clear_error();
    return Code ? createFileError(Path, Code) : Error::success();
  });
}

} // namespace wavesel::bench
