// The target prints its function info as YAML and reads it back, which is the only public way in.

#include "gisel/target/FunctionInfo.h"

#include "gisel/target/RegisterNames.h"

#include "llvm/AsmParser/SlotMapping.h"
#include "llvm/CodeGen/MIRYamlMapping.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

using Info = std::unique_ptr<yaml::MachineFunctionInfo>;

static std::string textOf(const MachineFunction &MF) {
  Info Current(MF.getTarget().convertFuncInfoToYAML(MF));
  std::string Text;
  raw_string_ostream OS(Text);
  yaml::Output Printer(OS);
  Printer << Current;
  return Text;
}

/// \p Fields are lines of YAML. The arguments' registers are otherwise left out, since reading them
/// would count them a second time.
static void setFields(MachineFunction &MF, StringRef Fields, PerTargetMIParsingState &Names) {
  const std::string Old = textOf(MF);
  std::string Text = Fields.str();
  bool IsKept = false;
  for (const StringRef Line : split(Old, '\n')) {
    if (const StringRef Key = Line.split(':').first; !Line.starts_with(' '))
      IsKept = Line.contains(':') && Key != "argumentInfo" && !Fields.contains((Key + ":").str());
    if (IsKept)
      Text += (Line + "\n").str();
  }
  Info Changed(MF.getTarget().createDefaultFuncInfoYAML());
  yaml::Input Reader(Text);
  Reader.setContext(&Reader);
  Reader >> Changed;

  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  const SlotMapping Slots;
  PerFunctionMIParsingState State(MF, Sources, Slots, Names);
  SMDiagnostic Problem;
  SMRange Where;
  if (Reader.error() || MF.getTarget().parseMachineFunctionInfo(*Changed, State, Problem, Where))
    reportFatalInternalError("wavesel cannot set " + Fields + Problem.getMessage());
}

void wavesel::noteWholeWaveStart(MachineFunction &MF) {
  setFields(MF, "hasInitWholeWave: true\n", allRegisterNames(MF.getSubtarget()));
}

unsigned wavesel::ldsBytesOf(const MachineFunction &MF) {
  unsigned Bytes = 0;
  const std::string Text = textOf(MF);
  StringRef(Text).split("\nldsSize:").second.ltrim().consumeInteger(10, Bytes);
  return Bytes;
}

void wavesel::saveExecApart(MachineFunction &MF) {
  const std::string Text = textOf(MF);
  auto FirstOf = [&](StringRef Key) -> std::optional<unsigned> {
    StringRef Value = StringRef(Text).split(Key).second.ltrim();
    unsigned First = 0;
    if (!Value.consume_front("'$sgpr") || Value.consumeInteger(10, First))
      return {};
    return First;
  };
  const auto Descriptor = FirstOf("\nscratchRSrcReg:"), Saved = FirstOf("\nsgprForEXECCopy:");
  if (!Descriptor || !Saved || *Saved / 4 != *Descriptor / 4)
    return;
  std::string Name = formatv("$sgpr{0}", *Descriptor - 2);
  if (!MF.getSubtarget().checkFeatures("+wavefrontsize32"))
    Name += formatv("_sgpr{0}", *Descriptor - 1);
  setFields(MF, "sgprForEXECCopy: '" + Name + "'\n", allRegisterNames(MF.getSubtarget()));
  MF.getRegInfo().freezeReservedRegs();
}

/// Calls \p Visit with the name, the first register and the size of each input in SGPRs.
static void forEachScalarInput(const MachineFunction &MF,
                               function_ref<void(StringRef, unsigned, unsigned)> Visit) {
  const std::string Text = textOf(MF);
  for (const StringRef Line : split(Text, '\n')) {
    StringRef Number = Line.split("{ reg: '$sgpr").second;
    if (unsigned First = 0; !Number.consumeInteger(10, First))
      Visit(Line.split(':').first.trim(), First, Line.count("sgpr"));
  }
}

static bool isSystemInput(StringRef Name) {
  return Name.starts_with("workGroup") || Name == "privateSegmentWaveByteOffset";
}

wavesel::KernelScalars wavesel::scalarsOfKernel(const MachineFunction &MF) {
  KernelScalars Found;
  forEachScalarInput(MF, [&](StringRef Name, unsigned First, unsigned Count) {
    if (Name == "kernargSegmentPtr")
      Found.ArgumentPointer = First;
    if (!isSystemInput(Name))
      Found.FirstSystem = std::max(Found.FirstSystem, First + Count);
    Found.End = std::max(Found.End, First + Count);
  });
  return Found;
}

void wavesel::notePreloading(MachineFunction &MF, const KernelScalars &Before, unsigned Words) {
  std::string Fields = formatv("numKernargPreloadSGPRs: {0}\nnumWaveDispatchSGPRs: {1}\n"
                               "argumentInfo:\n  firstKernArgPreloadReg: {{ reg: '$sgpr{2}' }\n",
                               Words, Before.FirstSystem + Words, Before.FirstSystem);
  forEachScalarInput(MF, [&](StringRef Name, unsigned First, unsigned) {
    if (isSystemInput(Name))
      Fields += formatv("  {0}: {{ reg: '$sgpr{1}' }\n", Name, First + Words);
  });
  // A kernel has no tuple of SGPRs reserved until it is selected.
  setFields(MF, Fields, scalarRegisterNames(MF.getSubtarget()));
}
