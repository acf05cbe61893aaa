// The entry point for `llc -load-pass-plugin` and `clang -fpass-plugin`.

#include "driver/Pipeline.h"

#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Module.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Signals.h"
#include "llvm/Target/TargetMachine.h"

#include <dlfcn.h>

using namespace llvm;

/// Runs on loading. In another LLVM's process, the plugin would bring a second LLVM with it, and
/// the two would misread each other's objects.
[[gnu::constructor]] static void refuseOtherLlvm() {
  const void *Hosts = dlsym(RTLD_DEFAULT, "LLVMContextCreate");
  if (Hosts && Hosts != reinterpret_cast<const void *>(&LLVMContextCreate))
    reportFatalUsageError("wavesel was built for LLVM " LLVM_VERSION_STRING
                          " and is loaded into another; rebuild wavesel for that one");
}

static bool isGiven(StringRef Flag) {
  const cl::Option *Option = cl::getRegisteredOptions().lookup(Flag);
  return Option && Option->getNumOccurrences();
}

static bool takeOver(Module &M, TargetMachine &TM, CodeGenFileType Type, raw_pwrite_stream &OS) {
  if (!TM.getTargetTriple().isAMDGCN() || isGiven("run-pass") || !wavesel::isGlobalISelOn(TM))
    return false;
  // llc does not hand the callback the machine functions that it has parsed.
  if (StringRef(M.getModuleIdentifier()).ends_with(".mir") || isGiven("start-after") ||
      isGiven("start-before"))
    reportFatalUsageError("wavesel cannot resume a pipeline; run its passes on MIR with -run-pass");
  if (isGiven("new-reg-bank-select"))
    reportFatalUsageError("wavesel selects register banks itself; leave out -new-reg-bank-select");
  if (Error E = wavesel::generateCode(M, TM, Type, OS))
    reportFatalUsageError(std::move(E));
  // After a diagnosed error llc would exit and leave the output file behind.
  if (M.getContext().getDiagHandlerPtr()->HasErrors)
    sys::RunInterruptHandlers();
  return true;
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "wavesel", WAVESEL_VERSION, nullptr, takeOver};
}
