// Takes the target's own pipeline as it is built, and swaps the selection passes in it. The
// analyses that only the stock passes needed are then never scheduled.

#include "driver/Pipeline.h"

#include "gisel/Stage.h"
#include "legalizer/Passes.h"
#include "regbank/Passes.h"
#include "selector/Passes.h"

#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelect.h"
#include "llvm/CodeGen/GlobalISel/Legalizer.h"
#include "llvm/CodeGen/GlobalISel/RegBankSelect.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/PassInfo.h"
#include "llvm/Target/CGPassBuilderOption.h"

using namespace wavesel;

namespace {

constexpr StringLiteral Dropped[] = {
    "amdgpu-prelegalizer-combiner", "localizer", "legalizer", "amdgpu-postlegalizer-combiner",
    "amdgpu-global-isel-divergence-lowering", "regbankselect", "amdgpu-regbankselect",
    "amdgpu-regbanklegalize", "amdgpu-regbank-combiner", "instruction-select",
    // The IRTranslator refuses the hidden arguments that this pass would preload.
    "amdgpu-preload-kernel-arguments"};

/// wavesel's guards, each just before one of LLVM's.
constexpr struct {
  StringLiteral Stock;
  Pass *(*Create)();
} Before[] = {{"amdgpu-codegenprepare", createGuardDivisionPass},
              {"structurizecfg", createGuardStructurizerPass},
              {"expand-ir-insts", createGuardBfloatPass},
              {"expand-ir-insts", createGuardReductionPass},
              {"gcn-dpp-combine", createGuardDppPass}};

struct SwappingPassManager : legacy::PassManager {
  void add(Pass *P) override {
    const PassInfo *Info = Pass::lookupPassInfo(P->getPassID());
    if (Info && is_contained(Dropped, Info->getPassArgument()))
      return delete P;
    // Going through the pass config, and not straight into the manager, makes -stop-after work.
    if (P->getPassID() == &TargetPassConfig::ID) {
      auto &Config = *static_cast<TargetPassConfig *>(P);
      Config.insertPass(&Legalizer::ID, &LegalizePassID);
      Config.insertPass(&RegBankSelect::ID, &RegBankPassID);
      Config.insertPass(&InstructionSelect::ID, &SelectPassID);
    }
    for (const auto &Added : Before)
      if (Info && Info->getPassArgument() == Added.Stock)
        legacy::PassManager::add(Added.Create());
    if (!Info || Info->getPassArgument() != "irtranslator")
      return legacy::PassManager::add(P);
    auto [Prepare, Restore] = createPreparePasses();
    for (Pass *Next : {Prepare, P, Restore})
      legacy::PassManager::add(Next);
  }
};

Error runPipeline(legacy::PassManager &PM, Module &M, TargetMachine &TM, CodeGenFileType Type,
                  raw_pwrite_stream &OS) {
  PM.add(new TargetLibraryInfoWrapperPass(TM.getTargetTriple()));
  PM.add(new RuntimeLibraryInfoWrapper(TM.getTargetTriple()));
  if (TM.addPassesToEmitFile(PM, OS, nullptr, Type))
    return createStringError("the target cannot emit this type of file");
  PM.run(M);
  return Error::success();
}

} // namespace

bool wavesel::isGlobalISelOn(const TargetMachine &TM) {
  // llc has not yet copied its flag into the target machine.
  return getCGPassBuilderOption().EnableGlobalISelOption.value_or(
      bool(TM.Options.EnableGlobalISel));
}

Error wavesel::generateCode(Module &M, TargetMachine &TM, CodeGenFileType Type,
                            raw_pwrite_stream &OS, const Settings &S) {
  if (Error E = checkHostTables(TM))
    return E;
  SwappingPassManager PM;
  PM.add(S.createPass());
  return runPipeline(PM, M, TM, Type, OS);
}

Error wavesel::generateStockCode(Module &M, TargetMachine &TM, CodeGenFileType Type,
                                 raw_pwrite_stream &OS) {
  legacy::PassManager PM;
  return runPipeline(PM, M, TM, Type, OS);
}
