// The wavesel-prepare pass: rewrites IR that the IRTranslator refuses, into a form that a fallback
// to the DAG can still compile. Where no such form exists, wavesel-restore undoes the change.

#include "gisel/Gpu.h"
#include "legalizer/Bfloat.h"
#include "legalizer/Constrained.h"
#include "legalizer/Passes.h"
#include "legalizer/WideAsm.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

/// The constant's bits, if it is a number or a pair of equal ones.
std::optional<APInt> numberIn(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V); C && V->getType()->isVectorTy())
    V = C->getSplatValue();
  if (const auto *Int = dyn_cast_or_null<ConstantInt>(V))
    return Int->getValue();
  if (const auto *Float = dyn_cast_or_null<ConstantFP>(V))
    return Float->getValueAPF().bitcastToAPInt();
  return std::nullopt;
}

bool isSmall(const APInt &V) { return V.sge(-16) && V.sle(64); }

bool isInline(const APInt &V) {
  const unsigned Bits = V.getBitWidth();
  if (isSmall(V) || (Bits != 16 && Bits != 32 && Bits != 64))
    return isSmall(V);
  const APFloat F(Bits == 16   ? APFloat::IEEEhalf()
                  : Bits == 32 ? APFloat::IEEEsingle()
                               : APFloat::IEEEdouble(),
                  V);
  const int Exponent = F.getExactLog2Abs();
  const uint64_t InverseTwoPi = Bits == 16 ? 0x3118 : Bits == 32 ? 0x3e22f983 : 0x3fc45f306dc9c882;
  return (Exponent >= -1 && Exponent <= 2) || V == InverseTwoPi;
}

/// The target's constraints for immediates.
constexpr struct {
  StringLiteral Code;
  bool (*Accepts)(const APInt &);
} Immediates[] = {
    {"I", isSmall},
    {"J", [](const APInt &V) { return V.isSignedIntN(16); }},
    {"A", isInline},
    {"B", [](const APInt &V) { return V.isSignedIntN(32); }},
    {"C", [](const APInt &V) { return V.isIntN(32) || isSmall(V); }},
    {"^DA",
     [](const APInt &V) {
       return V.getBitWidth() == 64 ? isInline(V.trunc(32)) && isInline(V.extractBits(32, 32))
                                    : isInline(V);
     }},
    {"^DB", [](const APInt &) { return true; }},
};

/// Checks each immediate against its constraint, then asks for a plain `i`.
bool rewriteImmediates(CallInst &Call, const InlineAsm &Asm) {
  SmallVector<StringRef> Codes;
  Asm.getConstraintString().split(Codes, ',');
  SmallVector<Type *> Types(Asm.getFunctionType()->params());
  bool Changed = false;
  unsigned Arg = 0;
  for (auto [Code, Info] : zip(Codes, Asm.ParseConstraints())) {
    if (!Info.hasArg())
      continue;
    const unsigned Index = Arg++;
    const auto *Kind = find_if(Immediates, [&](const auto &I) { return I.Code == Code; });
    if (Kind == std::end(Immediates))
      continue;
    const std::optional<APInt> Value = numberIn(Call.getArgOperand(Index));
    bool IsValid = Value && Value->getBitWidth() <= 64 && Kind->Accepts(*Value);
    // A bfloat's inline constants are the high halves of a float's.
    if (Value && Kind->Accepts == isInline && isBfloat(Call.getArgOperand(Index)))
      IsValid = isSmall(*Value) || isInline(Value->zext(32) << 16) || *Value == 0x3e22;
    if (!IsValid)
      Call.getContext().emitError(&Call, "invalid operand for inline asm constraint '" +
                                             Code.ltrim('^') + "'");
    // A small number prints as itself, anything else as its bits.
    const int64_t Printed = !IsValid          ? 0
                            : isSmall(*Value) ? Value->getSExtValue()
                                              : int64_t(Value->getZExtValue());
    Types[Index] = Type::getInt64Ty(Call.getContext());
    Call.setArgOperand(Index, ConstantInt::getSigned(Types[Index], Printed));
    Code = "i";
    Changed = true;
  }
  if (Changed) {
    auto *Signature = FunctionType::get(Call.getType(), Types, false);
    Call.setCalledFunction(Signature,
                           InlineAsm::get(Signature, Asm.getAsmString(), join(Codes, ","),
                                          Asm.hasSideEffects(), Asm.isAlignStack(),
                                          Asm.getDialect(), Asm.canThrow()));
  }
  return Changed;
}

/// The IRTranslator drops an inline memset's alignment. Any of fixed length is inline here anyway.
bool plainMemset(CallInst &Call) {
  if (Call.getIntrinsicID() != Intrinsic::memset_inline)
    return false;
  Call.setCalledFunction(Intrinsic::getOrInsertDeclaration(
      Call.getModule(), Intrinsic::memset,
      {Call.getArgOperand(0)->getType(), Call.getArgOperand(2)->getType()}));
  return true;
}

/// Finds the casts to and from bfloat inside a constant. Only an instruction can be disguised.
void findBfloatCasts(Value *V, SmallPtrSetImpl<Value *> &Seen, SmallVectorImpl<Constant *> &Casts) {
  SmallVector<Constant *, 8> Work;
  auto Reach = [&](Value *Part) {
    if (isa<ConstantExpr, ConstantAggregate>(Part) && Seen.insert(Part).second)
      Work.push_back(cast<Constant>(Part));
  };
  for (Reach(V); !Work.empty();) {
    Constant *C = Work.pop_back_val();
    if (isa<ConstantExpr>(C) && (isBfloat(C) || isBfloat(C->getOperand(0))))
      Casts.push_back(C);
    for_each(C->operands(), Reach);
  }
}

/// LLVM lowers a divergent branch to one instruction fewer if it comes before its join.
bool placeJoinsAfterForks(Function &F) {
  SmallPtrSet<const BasicBlock *, 32> Above;
  const bool IsInOrder = all_of(F, [&](const BasicBlock &BB) {
    Above.insert(&BB);
    const auto *Join = dyn_cast<IntrinsicInst>(BB.getFirstNonPHIIt());
    const auto *Mask = Join && Join->getIntrinsicID() == Intrinsic::amdgcn_end_cf
                           ? dyn_cast<ExtractValueInst>(Join->getArgOperand(0))
                           : nullptr;
    return !Mask || Above.contains(Mask->getParent());
  });
  if (IsInOrder)
    return false;
  const auto Backwards = to_vector(post_order(&F));
  for (BasicBlock *BB : drop_end(Backwards))
    BB->moveAfter(&F.getEntryBlock());
  return true;
}

struct PreparePass : FunctionPass {
  static char ID;
  /// Null when the pass runs alone, since nothing would restore the function then.
  std::shared_ptr<BfloatDisguises> Disguises;

  PreparePass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesAll();
  }

  void prepareBfloats(Function &F) const {
    auto Find = [&] {
      return to_vector(make_pointer_range(make_filter_range(instructions(F), needsBfloatLowering)));
    };
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    const bool GpuRounds = TM.getSubtargetImpl(F)->hasFeature(HasBf16CvtInsts);
    for (Instruction *I : Find())
      lowerBfloat(*I, GpuRounds);
    if (!Disguises)
      return;
    for (Instruction *I : Find())
      Disguises->disguise(*I);
  }

  bool runOnFunction(Function &F) override {
    bool Changed = placeJoinsAfterForks(F), HasBfloats = false;
    // The target takes the two for the same, except when it lowers arguments for GlobalISel.
    if (F.getCallingConv() == CallingConv::SPIR_KERNEL) {
      F.setCallingConv(CallingConv::AMDGPU_KERNEL);
      Changed = true;
    }
    if (F.hasFnAttribute(Attribute::StrictFP))
      Changed |= relaxConstrained(F);
    SmallVector<CallInst *> Asms;
    SmallPtrSet<Value *, 16> Seen;
    SmallVector<Constant *> Casts;
    for (BasicBlock &BB : F)
      for (Instruction &I : BB) {
        if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isInlineAsm()) {
          Changed |= rewriteImmediates(*Call, *cast<InlineAsm>(Call->getCalledOperand()));
          Asms.push_back(Call);
        } else if (Call) {
          Changed |= plainMemset(*Call);
        }
        HasBfloats |= needsBfloatLowering(I);
        for (Value *Operand : I.operands())
          findBfloatCasts(Operand, Seen, Casts);
      }
    for (CallInst *Call : Asms)
      Changed |= retypeWideOperands(*Call);
    if (!Casts.empty())
      HasBfloats |= convertUsersOfConstantsToInstructions(Casts, &F, /*RemoveDeadConstants=*/false,
                                                          /*IncludeSelf=*/true);
    if (HasBfloats)
      prepareBfloats(F);
    return Changed || HasBfloats;
  }
};

struct RestorePass : FunctionPass {
  static char ID;
  std::shared_ptr<BfloatDisguises> Disguises = std::make_shared<BfloatDisguises>();

  RestorePass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesAll(); }
  bool runOnFunction(Function &) override { return Disguises->restore(); }
};

char PreparePass::ID;
char RestorePass::ID;
RegisterPass<PreparePass> PrepareRegistration("wavesel-prepare", "wavesel IR preparation");
RegisterPass<RestorePass> RestoreRegistration("wavesel-restore", "wavesel IR restoration");

} // namespace

std::pair<Pass *, Pass *> wavesel::createPreparePasses() {
  auto *Prepare = new PreparePass;
  auto *Restore = new RestorePass;
  Prepare->Disguises = Restore->Disguises;
  return {Prepare, Restore};
}
