// The wavesel-guard-size pass: refuses what is so large that a line of IR would take minutes or
// gigabytes. It comes early, since the IRTranslator itself takes that long.

#include "legalizer/ir/GuardSize.h"

#include "gisel/pass/Settings.h"
#include "gisel/pass/Stage.h"

#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace wavesel;

namespace {

/// A product takes the square of the width.
constexpr unsigned MaxIntegerBits = 16384;
/// MIR's types count their elements in 16 bits.
constexpr uint64_t MaxValueWords = 32768;
constexpr uint64_t MaxCopiedBytes = 256 << 10;

constexpr StringRef WideInteger = "an integer over the limit of 16384 bits",
                    LargeValue = "a value over the limit of 32768 words",
                    LongCopy = "a byval argument over the limit of 256 KiB";

/// Adds \p Count of the type to \p Words, where any element takes at least one. Empty if all fit.
StringRef add(const Type &Ty, uint64_t Count, uint64_t &Words) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(&Ty))
    return add(*Vector->getElementType(), Count * Vector->getNumElements(), Words);
  if (Ty.isArrayTy() && Ty.getArrayNumElements())
    return Ty.getArrayNumElements() > MaxValueWords / Count
               ? LargeValue
               : add(*Ty.getArrayElementType(), Count * Ty.getArrayNumElements(), Words);
  if (Ty.isStructTy() && Ty.getStructNumElements()) {
    for (const Type *Member : Ty.subtypes())
      if (const StringRef Excess = add(*Member, Count, Words); !Excess.empty())
        return Excess;
    return "";
  }
  const unsigned Bits = Ty.getScalarSizeInBits();
  if (Bits > MaxIntegerBits)
    return WideInteger;
  Words += Count * std::max(divideCeil(Bits, 32U), 1U);
  return Words > MaxValueWords ? LargeValue : StringRef();
}

StringRef excessOf(const Type &Ty) {
  // Nearly every type is one of these, and this runs for each operand.
  if (Ty.isIntegerTy() ? Ty.getIntegerBitWidth() <= MaxIntegerBits : !Ty.getNumContainedTypes())
    return "";
  uint64_t Words = 0;
  return add(Ty, 1, Words);
}

/// LLVM makes a loop of any other long copy.
bool copiesTooMuch(const CallBase &Call) {
  return !Call.getIntrinsicID() && any_of(seq(Call.arg_size()), [&](unsigned I) {
    Type *Copied = Call.getParamByValType(I);
    return Copied &&
           Call.getDataLayout().getTypeAllocSize(Copied).getKnownMinValue() > MaxCopiedBytes;
  });
}

/// Leaves what the later passes get through quickly, since the run goes on after an error.
void gut(Function &F) {
  F.deleteBody();
  IRBuilder<>(BasicBlock::Create(F.getContext(), "", &F)).CreateUnreachable();
  if (findOversized(F).What.empty())
    return;
  // The signature is too large. The machine passes skip a function of this linkage, and LLVM
  // crashes if a kernel calls one.
  F.setLinkage(GlobalValue::AvailableExternallyLinkage);
  F.replaceUsesWithIf(Constant::getNullValue(F.getType()),
                      [](const Use &U) { return isa<CallBase>(U.getUser()); });
}

struct GuardSizePass : FunctionPass {
  static char ID;
  GuardSizePass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.addRequired<TargetPassConfig>(); }

  bool runOnFunction(Function &F) override {
    const auto &Config = getAnalysis<TargetPassConfig>();
    // The DAG needs the function whole, so the legalizer refuses it then.
    if (fallsBack(*this, Config.getTM<TargetMachine>()))
      return false;
    const auto [What, Where] = findOversized(F);
    if (What.empty())
      return false;
    const std::string Text = cannotSelect(What, *Config.getTM<TargetMachine>().getSubtargetImpl(F));
    if (Settings::of(*this).OnFailure != Settings::Diagnose)
      reportFatalUsageError(Text + " (in function: " + F.getName() + ")");
    F.getContext().diagnose(DiagnosticInfoUnsupported(F, Text, Where));
    gut(F);
    return true;
  }
};

char GuardSizePass::ID;
RegisterPass<GuardSizePass> Registration("wavesel-guard-size", "wavesel size limits");

} // namespace

Oversized wavesel::findOversized(const Function &F) {
  for (const Type *Ty : F.getFunctionType()->subtypes())
    if (const StringRef Excess = excessOf(*Ty); !Excess.empty())
      return {Excess, {}};
  for (const Instruction &I : instructions(F)) {
    if (const StringRef Excess = excessOf(*I.getType()); !Excess.empty())
      return {Excess, I.getDebugLoc()};
    for (const Value *Operand : I.operand_values())
      if (const StringRef Excess = excessOf(*Operand->getType()); !Excess.empty())
        return {Excess, I.getDebugLoc()};
    if (const auto *Call = dyn_cast<CallBase>(&I); Call && copiesTooMuch(*Call))
      return {LongCopy, I.getDebugLoc()};
  }
  return {};
}

bool wavesel::fallsBack(const Pass &P, const TargetMachine &TM) {
  return Settings::of(P).OnFailure != Settings::Diagnose &&
         TM.Options.GlobalISelAbort != GlobalISelAbortMode::Enable;
}

Pass *wavesel::createGuardSizePass() { return new GuardSizePass; }
