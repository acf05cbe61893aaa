// Takes the target's own pipeline as it is built, and swaps the selection passes in it. The
// analyses that only the stock passes needed are then never scheduled.

#include "driver/Pipeline.h"

#include "backend/Passes.h"
#include "driver/Flags.h"
#include "driver/Gate.h"
#include "driver/Idle.h"
#include "driver/Landmarks.h"
#include "driver/Omissions.h"
#include "driver/QuickLiveness.h"
#include "driver/refusals/Passes.h"
#include "explain/Explainer.h"
#include "gisel/pass/Stage.h"
#include "guards/Guards.h"
#include "guards/mir/Passes.h"
#include "legalizer/Passes.h"
#include "legalizer/ir/GuardSize.h"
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
#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

/// wavesel's small passes, each just before one of LLVM's.
constexpr struct {
  StringLiteral Stock;
  Pass *(*Create)();
} Before[] = {{"amdgpu-remove-incompatible-functions", createFeatureCheckPass},
              {"irtranslator", createLastCheckPass},
              {"amdgpu-codegenprepare", createHelperLanesPass},
              {"expand-ir-insts", createGuardSizePass},
              {"expand-ir-insts", createExpandPass},
              {"amdgpu-lower-intrinsics", createSignaturesPass}};

/// Debug variables are hidden from the first of these passes up to the second.
constexpr StringLiteral HideBefore = "si-post-ra-bundler", ShowBefore = "livedebugvalues";

/// The back end follows the first of these passes, and does the work of all up to the second.
constexpr StringLiteral BackEndAfter = "amdgpu-prepare-agpr-alloc", BackEndUntil = "prologepilog";

/// The numbering comes before the second run of its pass.
constexpr StringLiteral NumberingBefore = "si-fold-operands", PairsBefore = "gcn-create-vopd";
/// Only -O0 has it.
constexpr StringLiteral FastAllocator = "regallocfast";

/// Each stage follows the stock pass that it replaces.
std::array<std::pair<AnalysisID, AnalysisID>, 3> replacements() {
  return {{{&Legalizer::ID, &LegalizePassID},
           {&RegBankSelect::ID, &RegBankPassID},
           {&InstructionSelect::ID, &SelectPassID}}};
}

/// Stands between the target and the host's pass manager while the pipeline is built.
class Swapper : public legacy::PassManagerBase {
  TargetMachine &TM;
  legacy::PassManagerBase &PM;
  const Settings &S;
  Omissions Omitted{S};

  void configure(TargetPassConfig &Config) const {
    // Going through the pass config, and not straight into the manager, makes -stop-after work.
    for (const auto &[Stock, Own] : replacements())
      Config.insertPass(Stock, Own);
    if (const PassInfo *Last = Pass::lookupPassInfo(BackEndAfter); Last && hasBackEnd())
      Config.insertPass(Last->getTypeInfo(), &BackEndPassID);
    // Collecting each function's registers for its callers is slow, and shaders have no callers.
    if (S.Lean)
      TM.Options.EnableIPRA = false;
    // By now the config has copied -global-isel-abort, if the process has it.
    if (S.OnFailure != Settings::AsLlvm)
      TM.setGlobalISelAbort(GlobalISelAbortMode::DisableWithDiag);
  }

  bool hasBackEnd() const { return S.Lean && TM.getOptLevel() != CodeGenOptLevel::None; }

  /// LLVM's passes run only on what the back end declines. They have their guards again there.
  void addBackEnd(Pass *P) {
    for (Pass *Next : {createGuardFrameIndicesPass(), createGuardHalvesPass(), P})
      PM.add(Next);
    Declined.emplace(
        PM, [](const Pass &Asking, const MachineFunction &MF) { return !isAllocated(Asking, MF); });
  }

  /// A callee must still save what its caller keeps, and the VGPRs that hold its spilled SGPRs.
  void endBackEnd() {
    Declined.reset();
    const Gate Callees(PM, [](const Pass &Asking, const MachineFunction &MF) {
      return isAllocated(Asking, MF) && isCallableCC(MF.getFunction().getCallingConv());
    });
    auto Stock = [](StringRef Name) { return Pass::lookupPassInfo(Name)->createPass(); };
    for (Pass *Next :
         {Stock("amdgpu-reserve-wwm-regs"), createLanesPass(), Stock("si-lower-sgpr-spills")})
      PM.add(Next);
  }

  /// Not in a pipeline that stops early, which might never put them back.
  void hideVariables(StringRef Next) {
    if (Next == HideBefore && TargetPassConfig::willCompleteCodeGenPipeline()) {
      const auto [Hide, Show] = createHideDebugPasses();
      PM.add(Hide);
      ShowVariables = Show;
    } else if (Next == ShowBefore && ShowVariables) {
      PM.add(ShowVariables);
    }
  }

  /// si-wqm crashes if it may switch lanes at two DBG_VALUEs in a row.
  void hideVariablesFromWqm(Guard::Sides Side) {
    if (Side == Guard::Before) {
      const auto [Hide, Show] = createHideDebugPasses();
      PM.add(Hide);
      ShowVariables = Show;
    } else {
      PM.add(std::exchange(ShowVariables, nullptr));
    }
  }

  StringRef noteName(const Pass &P) {
    const PassInfo *Info = Pass::lookupPassInfo(P.getPassID());
    return Seen.insert(Info ? Info->getPassArgument() : "").first->first();
  }

  void addGuards(Guard::Sides Side, StringRef Anchor) {
    if (Anchor == "si-wqm")
      hideVariablesFromWqm(Side);
    for (const Guard &G : guards())
      if (G.Side == Side && G.Anchor == Anchor) {
        Pass *P = G.Create();
        Omitted.leavesOut(noteName(*P)) ? delete P : PM.add(P);
      }
  }

  bool IsInDag = false;
  unsigned FoldRuns = 0;
  Pass *ShowVariables = nullptr;
  StringSet<> Seen;
  std::optional<Gate> Declined;
  IdleGates Idle{PM};
  const bool IsWhole = isWholePipeline(TM.getOptLevel());

public:
  Swapper(TargetMachine &TM, legacy::PassManagerBase &PM, const Settings &S)
      : TM(TM), PM(PM), S(S) {}

  /// For when the pipeline is built.
  Error checkSeen() const {
    if (!Seen.contains("irtranslator") && !TargetPassConfig::hasLimitedCodeGenPipeline())
      return createStringError(
          "an option of this process, such as -global-isel=0, forbids GlobalISel");
    SmallVector<StringRef, 64> Wanted = {HideBefore,   ShowBefore,   "finalize-isel",
                                         BackEndAfter, BackEndUntil, NumberingBefore,
                                         PairsBefore};
    for (const auto &Added : Before)
      Wanted.push_back(Added.Stock);
    for (const Guard &G : guards())
      if (G.Anchor != FastAllocator || TM.getOptLevel() == CodeGenOptLevel::None)
        Wanted.push_back(G.Anchor);
    Omitted.listNames(Wanted);
    return checkLandmarks(Wanted, Seen, TM.getOptLevel());
  }

  void add(Pass *P) override {
    const StringRef Name = noteName(*P);
    if (S.OnFailure == Settings::Diagnose)
      IsInDag = (IsInDag || P->getPassName() == "ResetMachineFunction") && Name != "finalize-isel";
    const bool IsLeftOut = IsInDag || Omitted.leavesOut(Name);
    if (Name == NumberingBefore && !IsInDag && ++FoldRuns == 2 && !Omitted.hasDag())
      PM.add(createNumberingPass());
    // In a pipeline with passes missing, a stretch might never end.
    if (IsWhole)
      Idle.before(Name, !IsLeftOut);
    if (IsLeftOut) {
      Idle.after(Name);
      return delete P;
    }
    if (Name == "livevars") {
      delete P;
      P = createQuickLivenessPass();
    }
    if (P->getPassID() == &TargetPassConfig::ID)
      configure(*static_cast<TargetPassConfig *>(P));
    if (P->getPassID() == &BackEndPassID)
      return addBackEnd(P);
    // The printer of MIR ends a pipeline that stops early.
    if (Declined && Name == "mir-printer")
      Declined.reset();
    hideVariables(Name);
    for (const auto &Added : Before)
      if (Name == Added.Stock)
        PM.add(Added.Create());
    if (Name == PairsBefore && TM.getOptLevel() != CodeGenOptLevel::None)
      PM.add(createPairsPass());
    if (Declined && Name == BackEndUntil)
      endBackEnd();
    addGuards(Guard::Before, Name);
    if (Name == "irtranslator") {
      auto [Prepare, Restore] = createPreparePasses();
      for (Pass *Next : {Prepare, createUnsharedPass(), P, Restore})
        PM.add(Next);
    } else {
      const bool IsSelect = P->getPassID() == &SelectPassID;
      PM.add(IsWhole ? gateModulePass(Name, P) : P);
      if (IsSelect && S.Verify)
        PM.add(createVerifyPass());
    }
    Idle.after(Name);
    addGuards(Guard::After, Name);
  }
};

} // namespace

StringRef wavesel::anchorOf(StringRef PassName) {
  for (const auto &[Stock, Own] : replacements())
    if (Pass::lookupPassInfo(Own)->getPassArgument() == PassName)
      return Pass::lookupPassInfo(Stock)->getPassArgument();
  return PassName;
}

void wavesel::addLibraryInfo(const TargetMachine &TM, legacy::PassManagerBase &PM) {
  PM.add(new TargetLibraryInfoWrapperPass(TM.getTargetTriple()));
  PM.add(new RuntimeLibraryInfoWrapper(TM.getTargetTriple()));
}

Error wavesel::addStockPasses(TargetMachine &TM, legacy::PassManagerBase &PM,
                              raw_pwrite_stream &Out, raw_pwrite_stream *DwoOut,
                              CodeGenFileType Type, MachineModuleInfoWrapperPass *Parsed) {
  if (TM.addPassesToEmitFile(PM, Out, DwoOut, Type, /*DisableVerify=*/true, Parsed))
    return createStringError("the target cannot emit this type of file");
  return Error::success();
}

Error wavesel::addPasses(TargetMachine &TM, legacy::PassManagerBase &PM, raw_pwrite_stream &Out,
                         raw_pwrite_stream *DwoOut, CodeGenFileType Type, const Settings &S,
                         MachineModuleInfoWrapperPass *Parsed) {
  if (Error E = checkHostTables(TM))
    return E;
  if (Error E = checkFlags())
    return E;
  PM.add(createInputCheckPass(TM));
  Settings Whole = S;
  Whole.RunsToTheEnd = TargetPassConfig::willCompleteCodeGenPipeline();
  Explainer Explaining(PM, Whole);
  Swapper Swapping(TM, Explaining, S);
  if (Error E = addStockPasses(TM, Swapping, Out, DwoOut, Type, Parsed))
    return E;
  return Swapping.checkSeen();
}

bool wavesel::isWaveselPipeline(const legacy::PassManagerBase &PM) {
  return dynamic_cast<const Swapper *>(&PM);
}

Error wavesel::generateCode(Module &M, TargetMachine &TM, CodeGenFileType Type,
                            raw_pwrite_stream &OS, const Settings &S) {
  legacy::PassManager PM;
  addLibraryInfo(TM, PM);
  if (Error E = addPasses(TM, PM, OS, nullptr, Type, S))
    return E;
  PM.run(M);
  return Error::success();
}

Error wavesel::generateStockCode(Module &M, TargetMachine &TM, CodeGenFileType Type,
                                 raw_pwrite_stream &OS) {
  legacy::PassManager PM;
  addLibraryInfo(TM, PM);
  if (Error E = addStockPasses(TM, PM, OS, nullptr, Type))
    return E;
  PM.run(M);
  return Error::success();
}
