// Sets up LLVM's targets for the tests.

#include "test/unit/TestTarget.h"

#include "driver/Pipeline.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace wavesel;

static void initializeLLVM() {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  initializeCore(*PassRegistry::getPassRegistry());
  initializeCodeGen(*PassRegistry::getPassRegistry());
}

std::unique_ptr<TargetMachine> wavesel::createTarget(StringRef Processor, StringRef Features,
                                                     StringRef Triple) {
  [[maybe_unused]] static const bool Initialized = (initializeLLVM(), true);
  const llvm::Triple Parsed(Triple);
  std::string Problem;
  const Target *T = TargetRegistry::lookupTarget(Parsed, Problem);
  if (!T)
    reportFatalUsageError(Twine(Problem));
  std::unique_ptr<TargetMachine> TM(T->createTargetMachine(Parsed, Processor, Features, {}, {}));
  TM->setGlobalISel(true);
  TM->setGlobalISelAbort(GlobalISelAbortMode::DisableWithDiag);
  return TM;
}

static Function &addFunction(Module &M, const TargetMachine &TM) {
  M.setTargetTriple(TM.getTargetTriple());
  M.setDataLayout(TM.createDataLayout());
  LLVMContext &Context = M.getContext();
  Function *F = Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                                 Function::ExternalLinkage, "f", M);
  ReturnInst::Create(Context, BasicBlock::Create(Context, "", F));
  return *F;
}

EmptyFunction::EmptyFunction(const TargetMachine &TM)
    : M("test", Context), MMI(&TM), MF(MMI.getOrCreateMachineFunction(addFunction(M, TM))) {}

static bool isSupported(StringRef Processor) {
  const std::unique_ptr<TargetMachine> TM = createTarget(Processor, "", "amdgcn--");
  LLVMContext Context;
  Module M("test", Context);
  addFunction(M, *TM);
  bool FellBack = false;
  Context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Flag) {
        *static_cast<bool *>(Flag) |= Info->getKind() == DK_ISelFallback;
      },
      &FellBack);
  raw_null_ostream Discard;
  cantFail(generateCode(M, *TM, CodeGenFileType::AssemblyFile, Discard));
  return !FellBack;
}

std::vector<std::string> wavesel::supportedProcessors() {
  SmallVector<StringRef> Known;
  AMDGPU::fillValidArchListAMDGCN(Known);
  std::vector<std::string> Supported;
  for (StringRef Processor : Known)
    if (isSupported(Processor))
      Supported.emplace_back(Processor);
  return Supported;
}
