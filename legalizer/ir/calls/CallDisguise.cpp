// Shows the IRTranslator a call that it gets right, in place of one that it refuses or gets wrong.

#include "legalizer/ir/calls/CallDisguise.h"

#include "gisel/StandIns.h"
#include "gisel/analysis/Uniformity.h"
#include "legalizer/ir/calls/Conventions.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"

using namespace wavesel;

namespace {

struct Arguments {
  SmallVector<Value *> Values;
  SmallVector<AttributeSet> Attributes;

  void add(Value *V, AttributeSet Own) {
    Values.push_back(V);
    Attributes.push_back(Own);
  }
};

void replaceArguments(CallInst *Call, const Arguments &Shown, Disguises &Log) {
  SmallVector<OperandBundleDef> Bundles;
  Call->getOperandBundlesAsDefs(Bundles);
  const auto Types = map_to_vector(Shown.Values, [](Value *V) { return V->getType(); });
  CallInst *New = IRBuilder<>(Call).CreateCall(FunctionType::get(Call->getType(), Types, false),
                                               Call->getCalledOperand(), Shown.Values, Bundles);
  const AttributeList Old = Call->getAttributes();
  New->setAttributes(AttributeList::get(Call->getContext(), Old.getFnAttrs(), Old.getRetAttrs(),
                                        Shown.Attributes));
  New->setCallingConv(Call->getCallingConv());
  New->setTailCallKind(Call->getTailCallKind());
  Call->replaceAllUsesWith(New);
  Call->removeFromParent();
  Log.Undo.emplace_back([=] {
    Call->insertBefore(New->getIterator());
    New->replaceAllUsesWith(Call);
    New->eraseFromParent();
  });
}

/// A callee's attributes count for its arguments, by their place, which may be about to change.
AttributeSet attributesOf(const CallInst &Call, unsigned Index) {
  const AttributeSet Own = Call.getParamAttributes(Index);
  const Function *Callee = Call.getCalledFunction();
  return Callee ? Own.addAttributes(Call.getContext(), Callee->getAttributes().getParamAttrs(Index))
                : Own;
}

/// amdgpu_gfx passes arguments in this many SGPRs, and preserves them all.
constexpr unsigned GfxArgumentSgprs = 26;

/// So its tail calls can only hand on the caller's own, which the epilogue puts back in place.
/// The IRTranslator sees that only for single words.
void omitForwardedScalars(CallInst *Call, Disguises &Log) {
  Arguments Others;
  uint64_t Words = 0;
  for (auto [Index, Passed] : enumerate(Call->args())) {
    Type *Ty = Passed->getType();
    if (!Call->paramHasAttr(Index, Attribute::InReg)) {
      Others.add(Passed, attributesOf(*Call, Index));
      continue;
    }
    const auto *Own = dyn_cast<Argument>(Passed);
    if (!Own || Own->getArgNo() != Index || Ty->isAggregateType())
      return;
    const auto *Vector = dyn_cast<FixedVectorType>(Ty);
    Words += (Vector ? Vector->getNumElements() : 1) *
             divideCeil(Call->getDataLayout().getTypeSizeInBits(Ty->getScalarType()), 32);
  }
  if (!Words || Words > GfxArgumentSgprs)
    return;
  // LLVM lets an internal function that does not recurse preserve nothing.
  if (Function &Caller = *Call->getFunction(); Caller.hasLocalLinkage())
    Caller.removeFnAttr(Attribute::NoRecurse);
  replaceArguments(Call, Others, Log);
}

/// The callee expects the scratch descriptor in the first four SGPRs, but LLVM gives them to the
/// first `inreg` arguments too. A dummy goes there instead, which dropDummyArgument takes out.
void skipScratchDescriptor(CallInst *Call, Disguises &Log) {
  if (none_of(seq(Call->arg_size()),
              [&](unsigned I) { return Call->paramHasAttr(I, Attribute::InReg); }))
    return;
  LLVMContext &Context = Call->getContext();
  Arguments All;
  All.add(PoisonValue::get(FixedVectorType::get(Type::getInt32Ty(Context), 4)),
          AttributeSet().addAttribute(Context, Attribute::InReg));
  for (auto [Index, Passed] : enumerate(Call->args()))
    All.add(Passed, attributesOf(*Call, Index));
  replaceArguments(Call, All, Log);
}

/// The IRTranslator makes no jump whose result goes through memory. The DAG makes it a call.
void callForLargeResult(CallInst &Call, const TargetMachine &TM) {
  if (Call.isMustTailCall() && !Call.getType()->isVoidTy() &&
      resultRegisters(*Call.getFunction(), Call.getType(), TM) > resultLimit(Call.getCallingConv()))
    Call.setTailCallKind(CallInst::TCK_None);
}

/// A jump needs a pair of the SGPRs up to s29 for its target, and `inreg` arguments may fill them.
void keepRoomForCallee(CallInst &Call, const TargetMachine &TM) {
  constexpr unsigned MostWords = 12;
  if (Call.getTailCallKind() != CallInst::TCK_Tail)
    return;
  unsigned Words = 0;
  for (auto [Index, Passed] : enumerate(Call.args()))
    if (Call.paramHasAttr(Index, Attribute::InReg))
      Words += resultRegisters(*Call.getFunction(), Passed->getType(), TM);
  if (Words > MostWords)
    Call.setTailCallKind(CallInst::TCK_None);
}

/// The caller has the callee's prototype, so it can stand in for it.
void callSelfForPointers(ArrayRef<CallInst *> Calls, const TargetMachine &TM, Disguises &Log) {
  auto IsRefused = [](CallInst *Call) {
    return Call->isMustTailCall() && !Call->getCalledFunction();
  };
  if (none_of(Calls, IsRefused))
    return;
  Function &F = *Calls[0]->getFunction();
  const Uniformity Lanes(F, TM);
  for (CallInst *Call : make_filter_range(Calls, IsRefused)) {
    Value *Callee = Call->getCalledOperand();
    // A call of nothing is undefined, so any convention will do.
    if (isa<UndefValue, ConstantPointerNull>(Callee))
      Call->setTailCallKind(CallInst::TCK_None);
    if (!Call->isMustTailCall() || Lanes.isDivergent(Call->getCalledOperandUse()))
      continue;
    Instruction *Mark = IRBuilder<>(Call).CreateIntrinsic(CalleeMark, {}, Callee);
    Call->setCalledOperand(&F);
    Log.Undo.emplace_back([=] {
      Call->setCalledOperand(Callee);
      Mark->eraseFromParent();
    });
  }
}

/// By the intrinsic's own convention, a result of more than 32 words would be looked for in memory.
void takeCalleesConvention(CallInst &Call, const TargetMachine &TM, Disguises &Log) {
  const Function &F = *Call.getFunction();
  // It would go through memory, by an address that the idle lanes were never given.
  if (resultRegisters(F, Call.getType(), TM) > resultLimit(CallingConv::AMDGPU_Gfx_WholeWave))
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F, "wavesel cannot select a whole-wave call whose result does not fit in registers",
        Call.getDebugLoc()));
  Log.Undo.emplace_back([&Call, Own = Call.getCallingConv()] { Call.setCallingConv(Own); });
  Call.setCallingConv(CallingConv::AMDGPU_Gfx_WholeWave);
}

} // namespace

void wavesel::disguiseCalls(ArrayRef<CallInst *> Calls, const TargetMachine &TM, const Gpu &G,
                            Disguises &Log) {
  callSelfForPointers(Calls, TM, Log);
  for (CallInst *Call : Calls) {
    callForLargeResult(*Call, TM);
    keepRoomForCallee(*Call, TM);
    const bool IsGfx = Call->getCallingConv() == CallingConv::AMDGPU_Gfx;
    if (Call->getIntrinsicID() == Intrinsic::amdgcn_call_whole_wave)
      takeCalleesConvention(*Call, TM, Log);
    else if (Call->getIntrinsicID() || Call->getFunctionType()->isVarArg())
      continue;
    else if (IsGfx && Call->isMustTailCall())
      omitForwardedScalars(Call, Log);
    else if (!IsGfx && !G.hasFlatScratch())
      skipScratchDescriptor(Call, Log);
  }
}
