// Adds up the trace's events for the passes of the selection stage.

#include "bench/run/SelectionTime.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace wavesel::bench {

static constexpr StringLiteral FirstPasses[] = {"IRTranslator",
                                                "AMDGPU DAG->DAG Pattern Instruction Selection"};
static constexpr StringLiteral LastPass = "Finalize ISel and expand pseudo-instructions";

static json::Value trace(function_ref<void()> Work) {
  timeTraceProfilerInitialize(/*TimeTraceGranularity=*/0, "wavesel-bench");
  Work();
  SmallString<0> Text;
  raw_svector_ostream OS(Text);
  timeTraceProfilerWrite(OS);
  timeTraceProfilerCleanup();
  return cantFail(json::parse(Text));
}

std::chrono::microseconds timeSelection(function_ref<void()> Compile) {
  const json::Value Trace = trace(Compile);
  int64_t Total = 0;
  bool Inside = false;
  for (const json::Value &Entry : *Trace.getAsObject()->getArray("traceEvents")) {
    const json::Object &Event = *Entry.getAsObject();
    if (Event.getString("name") != "RunPass")
      continue;
    StringRef Pass = *Event.getObject("args")->getString("detail");
    Inside |= is_contained(FirstPasses, Pass);
    if (Inside || Pass.starts_with_insensitive("wavesel"))
      Total += *Event.getInteger("dur");
    Inside &= Pass != LastPass;
  }
  return std::chrono::microseconds(Total);
}

} // namespace wavesel::bench
