// The target prints its function info as YAML and reads it back, which is the only public way in.

#include "gisel/target/FunctionInfo.h"

#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/MIRYamlMapping.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

using Info = std::unique_ptr<yaml::MachineFunctionInfo>;

/// The function's info with \p Key set to \p Value. The arguments' registers are left out, since
/// reading them would count them a second time.
static std::string changedText(const MachineFunction &MF, StringRef Key, StringRef Value) {
  Info Current(MF.getTarget().convertFuncInfoToYAML(MF));
  std::string Old, New = (Key + ": " + Value + "\n").str();
  raw_string_ostream OS(Old);
  yaml::Output Printer(OS);
  Printer << Current;
  bool IsKept = false;
  for (const StringRef Line : split(Old, '\n')) {
    if (!Line.starts_with(' '))
      IsKept = Line.contains(':') &&
               !is_contained({Key, StringRef("argumentInfo")}, Line.split(':').first);
    if (IsKept)
      New += (Line + "\n").str();
  }
  return New;
}

static void setField(MachineFunction &MF, StringRef Key, StringRef Value) {
  const std::string Text = changedText(MF, Key, Value);
  Info Changed(MF.getTarget().createDefaultFuncInfoYAML());
  yaml::Input Reader(Text);
  Reader.setContext(&Reader);
  Reader >> Changed;

  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  const SlotMapping Slots;
  PerTargetMIParsingState Target(MF.getSubtarget());
  PerFunctionMIParsingState State(MF, Sources, Slots, Target);
  SMDiagnostic Problem;
  SMRange Where;
  if (Reader.error() || MF.getTarget().parseMachineFunctionInfo(*Changed, State, Problem, Where))
    reportFatalInternalError("wavesel cannot set '" + Key + "': " + Problem.getMessage());
}

void wavesel::noteWholeWaveStart(MachineFunction &MF) { setField(MF, "hasInitWholeWave", "true"); }
