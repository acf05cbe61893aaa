// LLVM drops a function that needs a feature which the GPU lacks, and makes its calls do nothing.
// Device libraries rely on that for helpers behind a test of the GPU. Here it is made loud.

#include "driver/refusals/Passes.h"

#include "gisel/target/Gpu.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

/// What LLVM drops a function for, with those that imply others first.
constexpr Feature Decisive[] = {HasGfx11Insts,   HasGfx10Insts,   HasGfx9Insts,
                                HasGfx8Insts,    HasDot1Insts,    HasDot2Insts,
                                HasDot3Insts,    HasDot4Insts,    HasDot5Insts,
                                HasDot6Insts,    HasDot7Insts,    HasDot8Insts,
                                HasDpp,          Has16BitInsts,   HasGws,
                                HasSMemrealtime, HasSMemtimeInst, HasExtendedImageInsts};

/// LLVM keeps a function with one of these, and gives it another GPU's instructions.
constexpr Feature Foreign[] = {HasGfx1250Insts, HasGfx12Insts,  HasGfx103Insts, HasGfx950Insts,
                               HasGfx940Insts,  HasGfx90aInsts, HasMaiInsts,    HasDot9Insts,
                               HasDot10Insts,   HasDot11Insts,  HasDot12Insts,  HasDot13Insts};
/// Lesser instruction sets serve as switches too, so a kernel does without one that its GPU lacks.
/// These words end their names, as opposed to those of modes and of tuning.
constexpr StringLiteral Lesser[] = {"-insts",
                                    "-inst",
                                    "-fp32-ops",
                                    "-encoding",
                                    "-literal",
                                    "-literals",
                                    "-swap",
                                    "-atomics",
                                    "-stores",
                                    "-loads",
                                    "-f16",
                                    "-pkf16",
                                    "-f32",
                                    "-f64",
                                    "a16",
                                    "g16",
                                    "dpp8",
                                    "dpp-64bit",
                                    "sdwa",
                                    "vop3p",
                                    "vopd",
                                    "vscnt",
                                    "true16",
                                    "salu-float",
                                    "scalar-trans",
                                    "inst-offsets",
                                    "architected-flat-scratch",
                                    "flat-address-space",
                                    "gfx9",
                                    "gfx10",
                                    "gfx11",
                                    "gfx12"};
/// Switches that end in the same way.
constexpr StringLiteral Harmless[] = {
    "real-true16", "fast-denormal-f32", "emulated-system-scope-atomics",
    "agent-scope-fine-grained-remote-memory-atomics", "waits-before-system-scope-stores"};

struct Lack {
  StringRef Name; ///< Empty if the GPU has all that is asked for.
  bool IsDropped = false;
  std::string Without = ""; ///< Otherwise, a feature string that turns lesser ones off.
};

Lack lackOf(const TargetSubtargetInfo &ST, const Target &Amdgpu) {
  const StringRef Gpu = ST.getCPU();
  if (Gpu.starts_with("generic") || !ST.isCPUStringValid(Gpu))
    return {};
  const std::unique_ptr<MCSubtargetInfo> Plain(
      Amdgpu.createMCSubtargetInfo(ST.getTargetTriple(), Gpu, ""));
  const auto Lacked =
      to_vector(make_filter_range(ST.getAllProcessorFeatures(), [&](const SubtargetFeatureKV &Row) {
        return ST.hasFeature(Row.Value) && !Plain->hasFeature(Row.Value);
      }));
  auto FirstOf = [&](ArrayRef<Feature> Features) -> StringRef {
    for (const Feature Wanted : Features)
      for (const SubtargetFeatureKV &Row : Lacked)
        if (Row.Value == Wanted)
          return Row.Key;
    return "";
  };
  if (const StringRef Name = FirstOf(Decisive); !Name.empty())
    return {Name, true};
  if (ST.hasFeature(HasWavefrontsize32) && !Plain->hasFeature(HasGfx10Insts))
    return {"wavefrontsize32", true};
  Lack Rest{FirstOf(Foreign)};
  for (const SubtargetFeatureKV &Row : Lacked)
    if (const StringRef Name = Row.Key;
        any_of(Lesser, [&](StringRef End) { return Name.ends_with(End); }) &&
        !is_contained(Harmless, Name))
      Rest.Without += ",-" + Name.str();
  return Rest;
}

SmallVector<CallBase *> callsOf(Function &F) {
  SmallVector<CallBase *> Calls;
  for (const Use &U : F.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser()); Call && Call->isCallee(&U))
      Calls.push_back(Call);
  return Calls;
}

/// Whether no conditional branch lies between the function's entry and \p BB.
bool isAlwaysReached(const BasicBlock *BB) {
  SmallPtrSet<const BasicBlock *, 8> Seen;
  for (const BasicBlock *At = &BB->getParent()->front(); At && Seen.insert(At).second;)
    At = At->getUniqueSuccessor();
  return Seen.contains(BB);
}

/// A kernel or shader that is \p F, or calls it whatever its arguments are. Null if none.
const Function *entryThatNeeds(Function &F) {
  SmallSetVector<Function *, 8> Callers(from_range, ArrayRef{&F});
  for (size_t I = 0; I < Callers.size(); ++I) {
    if (!isCallableCC(Callers[I]->getCallingConv()))
      return Callers[I];
    for (CallBase *Call : callsOf(*Callers[I]))
      if (isAlwaysReached(Call->getParent()))
        Callers.insert(Call->getFunction());
  }
  return nullptr;
}

/// ROCm's device libraries call such a helper only after they have tested this variable.
bool testsTheGpu(const Function &Caller) {
  const GlobalValue *Version = Caller.getParent()->getNamedValue("__oclc_ISA_version");
  return Version && any_of(Version->users(), [&](const User *U) {
           return isa<Instruction>(U) && cast<Instruction>(U)->getFunction() == &Caller;
         });
}

void announce(Function &F, const Lack &Lacked, StringRef Gpu) {
  const std::string Cause = ("function '" + F.getName() + "' needs +" + Lacked.Name +
                             ", which is not supported on " + Gpu)
                                .str();
  if (const Function *Entry = entryThatNeeds(F)) {
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F, Entry == &F ? Cause : Cause + ", and '" + Entry->getName().str() + "' calls it"));
    // The assembly printer would crash on an instruction that has no encoding.
    F.deleteBody();
    F.setComdat(nullptr);
    IRBuilder<>(BasicBlock::Create(F.getContext(), "", &F)).CreateUnreachable();
    return;
  }
  if (!Lacked.IsDropped)
    return;
  const SmallVector<CallBase *> Calls = callsOf(F);
  if (!F.isDiscardableIfUnused() || F.hasAddressTaken() ||
      any_of(Calls, [](const CallBase *Call) { return !testsTheGpu(*Call->getFunction()); }))
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F, Cause + "; it is dropped, and a call of it traps", {}, DS_Warning));
  for (CallBase *Call : Calls)
    IRBuilder<>(Call).CreateIntrinsic(Intrinsic::trap, {});
}

struct FeatureCheckPass : ModulePass {
  static char ID;
  /// The target machine keeps its subtargets for as long as this pass lives.
  SmallDenseMap<const TargetSubtargetInfo *, Lack> Lacks;

  FeatureCheckPass() : ModulePass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.addRequired<TargetPassConfig>(); }

  bool runOnModule(Module &M) override {
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    bool Changed = false;
    for (Function &F : M) {
      if (F.isDeclaration())
        continue;
      const TargetSubtargetInfo &ST = *TM.getSubtargetImpl(F);
      const auto [Entry, IsNew] = Lacks.try_emplace(&ST);
      if (IsNew)
        Entry->second = lackOf(ST, TM.getTarget());
      const Lack &Lacked = Entry->second;
      if (!Lacked.Name.empty())
        announce(F, Lacked, ST.getCPU());
      else if (!Lacked.Without.empty() && entryThatNeeds(F))
        F.addFnAttr("target-features", ST.getFeatureString().str() + Lacked.Without);
      else
        continue;
      Changed = true;
    }
    return Changed;
  }
};

char FeatureCheckPass::ID;
RegisterPass<FeatureCheckPass> Registration("wavesel-check-features", "wavesel feature check");

} // namespace

Pass *wavesel::createFeatureCheckPass() { return new FeatureCheckPass; }
