// The flags behind the settings, and the pass that carries them.

#include "gisel/pass/Settings.h"

#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace wavesel;

namespace {

cl::opt<bool>
    VerifyFlag("wavesel-verify",
               cl::desc("Check the use of register banks after wavesel's regbank and selector"));

cl::opt<Settings::Waterfalls> WaterfallFlag(
    "wavesel-waterfall", cl::desc("What to do about a waterfall loop"),
    cl::values(clEnumValN(Settings::Allow, "allow", "Nothing (the default)"),
               clEnumValN(Settings::Warn, "warn", "Warn, and say why it is there"),
               clEnumValN(Settings::Forbid, "error", "Fail, and say why it is there")));

enum class Pipeline : uint8_t { Default, Lean };
cl::opt<Pipeline>
    PipelineFlag("wavesel-pipeline", cl::desc("Which of LLVM's optional passes run"),
                 cl::values(clEnumValN(Pipeline::Default, "default", "All that improve the code"),
                            clEnumValN(Pipeline::Lean, "lean",
                                       "Only those that are worth their time in a JIT")));

cl::opt<bool> TraceFlag("wavesel-trace", cl::desc("Print which rule made each instruction"));
cl::opt<bool> ListFlag("wavesel-list-rules", cl::desc("Print the GPU's rules"));
cl::opt<bool> NumberFlag("wavesel-number-rules", cl::Hidden,
                         cl::desc("Number the rules that share a name, in the list and the trace"));
cl::list<std::string> DisableFlag("wavesel-disable-rule", cl::CommaSeparated,
                                  cl::value_desc("name"), cl::desc("Turn an optional rule off"));

struct SettingsPass : ImmutablePass {
  static char ID;
  Settings Values;
  SettingsPass() : ImmutablePass(ID) {}
};

char SettingsPass::ID;
RegisterPass<SettingsPass> Registration("wavesel-settings", "wavesel settings", false, true);

} // namespace

RuleFlags RuleFlags::fromFlags() { return {TraceFlag, ListFlag, NumberFlag, DisableFlag}; }

Settings Settings::fromFlags() {
  Settings S;
  S.Rules = RuleFlags::fromFlags();
  S.Lean = PipelineFlag == Pipeline::Lean;
  S.Verify = VerifyFlag;
  S.OnWaterfall = WaterfallFlag;
  return S;
}

const Settings &Settings::of(const Pass &P) {
  if (const auto *Carrier = P.getAnalysisIfAvailable<SettingsPass>())
    return Carrier->Values;
  static const Settings Flags = fromFlags();
  return Flags;
}

ImmutablePass *Settings::createPass() const {
  auto *Carrier = new SettingsPass;
  Carrier->Values = *this;
  return Carrier;
}
