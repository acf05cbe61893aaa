// Makes a target machine and runs a code generation pipeline on it.

#include "bench/Compiler.h"

#include "driver/Pipeline.h"

#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace wavesel::bench {

static const Target &amdgpu() {
  std::string Unused;
  return *TargetRegistry::lookupTarget(Triple("amdgcn"), Unused);
}

Error setUpTarget(const Settings &Asked) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmPrinter();
  LLVMInitializeAMDGPUAsmParser();

  // LLVM itself would only warn, and compile for something else.
  std::unique_ptr<MCSubtargetInfo> Known(amdgpu().createMCSubtargetInfo(Triple("amdgcn"), "", ""));
  for (const std::string &Gpu : Asked.Gpus)
    if (!Known->isCPUStringValid(Gpu))
      return createStringError("LLVM knows no GPU named '" + Gpu + "'");
  SubtargetFeatures Wanted(Asked.Features);
  for (StringRef Feature : Wanted.getFeatures())
    if (!SubtargetFeatures::hasFlag(Feature) ||
        none_of(Known->getAllProcessorFeatures(),
                [&](const SubtargetFeatureKV &Row) { return Feature.drop_front() == Row.Key; }))
      return createStringError("-mattr: '" + Feature + "' is not + or - and an AMDGPU feature");
  return Error::success();
}

/// A function's own features hide the target machine's, so llc appends -mattr to them.
static void appendFeatures(Module &M, StringRef Features) {
  for (Function &F : M)
    if (Attribute Own = F.getFnAttribute("target-features"); Own.isValid() && !Features.empty())
      F.addFnAttr("target-features", (Own.getValueAsString() + "," + Features).str());
}

Expected<std::string> Compiler::compile(Module &M, CodeGenFileType Type) const {
  TargetOptions Options;
  Options.MCOptions.AsmVerbose = Type == CodeGenFileType::AssemblyFile;
  std::unique_ptr<TargetMachine> TM(amdgpu().createTargetMachine(
      M.getTargetTriple(), Gpu, Asked.Features, Options, std::nullopt, std::nullopt, Asked.Level));
  TM->setGlobalISel(With != Dag);
  TM->setGlobalISelAbort(GlobalISelAbortMode::Enable);
  appendFeatures(M, Asked.Features);

  SmallString<0> Output;
  raw_svector_ostream OS(Output);
  if (Error E = (With == Wavesel ? generateCode : generateStockCode)(M, *TM, Type, OS))
    return E;
  return std::string(Output);
}

} // namespace wavesel::bench
