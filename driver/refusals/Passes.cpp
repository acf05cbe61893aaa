// Walks the input, reports its faults, and takes them out of the way of the passes that follow.

#include "driver/refusals/Passes.h"

#include "driver/refusals/Faults.h"

#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace wavesel;

Error wavesel::verifyInput(const Module &M) {
  std::string Complaints;
  if (raw_string_ostream OS(Complaints); verifyModule(M, &OS))
    return createStringError("invalid IR: " + StringRef(Complaints).trim());
  return Error::success();
}

namespace {

/// The machine passes skip any other function.
bool isCompiled(const Function &F) { return !F.isDeclarationForLinker(); }

/// Returns whether there is a fault.
bool report(const Fault &What, const Function &F, const TargetSubtargetInfo &ST,
            const DebugLoc &Where = {}) {
  if (What.empty())
    return false;
  const StringRef Gpu = ST.getCPU().empty() ? "AMD GPUs" : ST.getCPU();
  F.getContext().diagnose(DiagnosticInfoUnsupported(
      F, "function '" + F.getName() + "' has " + What + "; that is not supported on " + Gpu,
      Where));
  return true;
}

bool report(Error E, const Module &M) {
  if (!E)
    return false;
  M.getContext().emitError(toString(std::move(E)));
  return true;
}

/// The declarations and the code object version stay: a streamer that is used again keeps the
/// target ID and the version of its first module.
void hollowOut(Module &M, const TargetMachine &TM) {
  const uint64_t Version = codeObjectVersion(M);
  const bool KeepsVersion = !errorToBool(checkCodeObjectVersion(M, TM));
  M.dropAllReferences();
  SmallVector<GlobalValue *> Doomed;
  for (GlobalValue &G : M.global_values())
    if (auto *F = dyn_cast<Function>(&G); F && !F->isIntrinsic()) {
      F->deleteBody();
      F->setComdat(nullptr);
    } else {
      Doomed.push_back(&G);
    }
  for (GlobalValue *G : Doomed) {
    G->removeDeadConstantUsers();
    G->replaceAllUsesWith(PoisonValue::get(G->getType()));
    G->eraseFromParent();
  }
  for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
    M.eraseNamedMetadata(&Node);
  M.setModuleInlineAsm("");
  if (KeepsVersion)
    M.addModuleFlag(Module::Error, "amdhsa_code_object_version", Version);
}

/// The object writer crashes if no shader has added to PAL's metadata, as after a refusal.
bool startPalMetadata(Module &M, const TargetMachine &TM) {
  constexpr StringLiteral Name = "amdgpu.pal.metadata.msgpack", EmptyMap = "\x80";
  if (TM.getTargetTriple().getOS() != Triple::AMDPAL || M.getNamedMetadata(Name) ||
      M.getNamedMetadata("amdgpu.pal.metadata"))
    return false;
  LLVMContext &Context = M.getContext();
  M.getOrInsertNamedMetadata(Name)->addOperand(
      MDNode::get(Context, MDString::get(Context, EmptyMap)));
  return true;
}

/// Immutable passes are initialized first, before the assembly printer reads the module.
struct InputVerifierPass : ImmutablePass {
  static char ID;
  const TargetMachine *TM;
  explicit InputVerifierPass(const TargetMachine *TM = nullptr) : ImmutablePass(ID), TM(TM) {}

  bool doInitialization(Module &M) override {
    if (!report(verifyInput(M), M))
      return false;
    hollowOut(M, *TM);
    return true;
  }
};

struct InputCheckPass : ImmutablePass {
  static char ID;
  const TargetMachine *TM;
  explicit InputCheckPass(const TargetMachine *TM = nullptr) : ImmutablePass(ID), TM(TM) {}

  bool refuses(Function &F) const {
    const TargetSubtargetInfo &ST = *TM->getSubtargetImpl(F);
    return report(faultOfHeading(F, *TM), F, ST) ||
           any_of(instructions(F), [&](const Instruction &I) {
             return report(earlyFaultOf(I, ST), F, ST, I.getDebugLoc());
           });
  }

  bool doInitialization(Module &M) override {
    const bool IsRefused = report(checkCodeObjectVersion(M, *TM), M) ||
                           report(checkGlobals(M), M) ||
                           count_if(M, [&](Function &F) { return isCompiled(F) && refuses(F); });
    if (IsRefused)
      hollowOut(M, *TM);
    return startPalMetadata(M, *TM) || IsRefused;
  }
};

struct LastCheckPass : FunctionPass {
  static char ID;
  LastCheckPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    if (!isCompiled(F))
      return false;
    const TargetSubtargetInfo &ST =
        *getAnalysis<TargetPassConfig>().getTM<TargetMachine>().getSubtargetImpl(F);
    SmallVector<Instruction *> Refused;
    for (Instruction &I : instructions(F))
      if (const Fault What = lateFaultOf(I, ST); !What.empty()) {
        if (Refused.empty())
          report(What, F, ST, I.getDebugLoc());
        Refused.push_back(&I);
      }
    // The analyses of the control flow stay true.
    for (Instruction *I : Refused) {
      if (I->isTerminator() && I->getNumSuccessors())
        continue;
      if (I->isTerminator())
        new UnreachableInst(F.getContext(), I->getIterator());
      if (!I->use_empty())
        I->replaceAllUsesWith(PoisonValue::get(I->getType()));
      I->eraseFromParent();
    }
    return !Refused.empty();
  }
};

char InputVerifierPass::ID;
char InputCheckPass::ID;
char LastCheckPass::ID;
RegisterPass<InputVerifierPass> VerifierRegistration("wavesel-verify-input",
                                                     "wavesel input verifier");
RegisterPass<InputCheckPass> InputRegistration("wavesel-check-input", "wavesel input check");
RegisterPass<LastCheckPass> LastRegistration("wavesel-check-last", "wavesel last check of the IR");

} // namespace

Pass *wavesel::createInputVerifierPass(const TargetMachine &TM) {
  return new InputVerifierPass(&TM);
}
Pass *wavesel::createInputCheckPass(const TargetMachine &TM) { return new InputCheckPass(&TM); }
Pass *wavesel::createLastCheckPass() { return new LastCheckPass; }
