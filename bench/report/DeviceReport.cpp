// Prints the times and failures of a run on a device, and converts them to and from JSON.

#include "bench/report/DeviceReport.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace wavesel::bench {

bool DeviceReport::waveselFailed() const {
  return any_of(Tests, [](const DeviceTest &T) { return T.By[Wavesel].Failure.has_value(); }) ||
         all_of(Tests, [](const DeviceTest &T) { return T.By[Wavesel].Skipped.has_value(); });
}

static std::string cell(const DeviceOutcome &Outcome) {
  if (Outcome.Nanoseconds)
    return formatv("{0:f2}", double(*Outcome.Nanoseconds) / 1000);
  return Outcome.Failure ? "failed" : "skipped";
}

void printDeviceReport(raw_ostream &OS, const DeviceReport &Run) {
  static constexpr const char *Row = "{0,12}{1,12}{2,8}  {3}\n";
  const DeviceIdentity &Device = Run.Device;
  OS << formatv("\n{0} ({1}) through {2}\n{3}\n", Device.Name, Device.Gpu, Device.Library,
                Device.IsStandIn ? "A stand-in for the runtime: these are not a GPU's times"
                                 : "Kernel times in microseconds")
     << formatv(Row, SelectorNames[Wavesel], SelectorNames[Dag], "ratio", "test");
  double LogSum = 0;
  unsigned Compared = 0;
  for (const DeviceTest &T : Run.Tests) {
    std::string Ratio = "-";
    const uint64_t Own = T.By[Wavesel].Nanoseconds.value_or(0);
    if (const uint64_t OfDag = T.By[Dag].Nanoseconds.value_or(0); Own && OfDag) {
      Ratio = formatv("{0:f3}", double(Own) / double(OfDag));
      LogSum += std::log(double(Own) / double(OfDag));
      ++Compared;
    }
    OS << formatv(Row, cell(T.By[Wavesel]), cell(T.By[Dag]), Ratio,
                  T.File + ": " + T.Kernel + ": " + T.Name);
    for (Selector S : DeviceSelectors)
      if (const auto &Why = T.By[S].Failure ? T.By[S].Failure : T.By[S].Skipped)
        OS << formatv("    {0}: {1}\n", SelectorNames[S], StringRef(*Why).take_front(300));
  }
  OS << formatv(Row, "", "", Compared ? formatv("{0:f3}", std::exp(LogSum / Compared)).str() : "-",
                formatv("geometric mean over {0} of {1} tests", Compared, Run.Tests.size()));
}

json::Value toJSON(const DeviceOutcome &Outcome) {
  if (Outcome.Nanoseconds)
    return json::Object{{"time_ns", *Outcome.Nanoseconds}};
  if (Outcome.Skipped)
    return json::Object{{"skipped", json::fixUTF8(*Outcome.Skipped)}};
  return json::Object{{"failure", json::fixUTF8(Outcome.Failure.value_or(""))}};
}

json::Value toJSON(const DeviceTest &Test) {
  return json::Object{{"file", json::fixUTF8(Test.File)},
                      {"name", json::fixUTF8(Test.Name)},
                      {"kernel", json::fixUTF8(Test.Kernel)},
                      {SelectorNames[Wavesel], Test.By[Wavesel]},
                      {SelectorNames[Dag], Test.By[Dag]}};
}

json::Value toJSON(const DeviceReport &Run) {
  return json::Object{{"name", json::fixUTF8(Run.Device.Name)},
                      {"gpu", json::fixUTF8(Run.Device.Gpu)},
                      {"library", json::fixUTF8(Run.Device.Library)},
                      {"stand_in", Run.Device.IsStandIn},
                      {"tests", Run.Tests}};
}

bool fromJSON(const json::Value &V, DeviceOutcome &Outcome, json::Path P) {
  json::ObjectMapper O(V, P);
  if (!(O && O.map("time_ns", Outcome.Nanoseconds) && O.map("failure", Outcome.Failure) &&
        O.map("skipped", Outcome.Skipped)))
    return false;
  if (Outcome.Nanoseconds.has_value() + Outcome.Failure.has_value() + Outcome.Skipped.has_value() ==
      1)
    return true;
  P.report("expected one of time_ns, failure and skipped");
  return false;
}

bool fromJSON(const json::Value &V, DeviceTest &Test, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("file", Test.File) && O.map("name", Test.Name) &&
         O.map("kernel", Test.Kernel) && O.map(SelectorNames[Wavesel], Test.By[Wavesel]) &&
         O.map(SelectorNames[Dag], Test.By[Dag]);
}

bool fromJSON(const json::Value &V, DeviceReport &Run, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("name", Run.Device.Name) && O.map("gpu", Run.Device.Gpu) &&
         O.map("library", Run.Device.Library) && O.map("stand_in", Run.Device.IsStandIn) &&
         O.map("tests", Run.Tests);
}

} // namespace wavesel::bench
