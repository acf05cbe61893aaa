// Shows the IRTranslator a call that it gets right, in place of one that it refuses or gets wrong.

#include "legalizer/CallDisguise.h"

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;

/// amdgpu_gfx passes arguments in this many SGPRs, and preserves them all.
constexpr unsigned GfxArgumentSgprs = 26;

/// So its tail calls can only hand on the caller's own, which the epilogue puts back in place.
static void omitForwardedScalars(CallInst *Call, wavesel::Disguises &Log) {
  SmallVector<Value *> Arguments;
  SmallVector<Type *> Types;
  SmallVector<AttributeSet> Attributes;
  const AttributeList Old = Call->getAttributes();
  uint64_t Words = 0;
  for (auto [Index, Argument] : enumerate(Call->args())) {
    Type *Ty = Argument->getType();
    if (!Old.hasParamAttr(Index, Attribute::InReg)) {
      Arguments.push_back(Argument);
      Types.push_back(Ty);
      Attributes.push_back(Old.getParamAttrs(Index));
      continue;
    }
    const auto *Own = dyn_cast<llvm::Argument>(Argument);
    if (!Own || Own->getArgNo() != Index || Ty->isAggregateType())
      return;
    const auto *Vector = dyn_cast<FixedVectorType>(Ty);
    Words += (Vector ? Vector->getNumElements() : 1) *
             divideCeil(Call->getDataLayout().getTypeSizeInBits(Ty->getScalarType()), 32);
  }
  if (!Words || Words > GfxArgumentSgprs)
    return;
  SmallVector<OperandBundleDef> Bundles;
  Call->getOperandBundlesAsDefs(Bundles);
  CallInst *New = IRBuilder<>(Call).CreateCall(FunctionType::get(Call->getType(), Types, false),
                                               Call->getCalledOperand(), Arguments, Bundles);
  New->setCallingConv(Call->getCallingConv());
  New->setTailCallKind(CallInst::TCK_MustTail);
  New->setAttributes(
      AttributeList::get(Call->getContext(), Old.getFnAttrs(), Old.getRetAttrs(), Attributes));
  Call->replaceAllUsesWith(New);
  Call->removeFromParent();
  Log.Undo.emplace_back([=] {
    Call->insertBefore(New->getIterator());
    New->replaceAllUsesWith(Call);
    New->eraseFromParent();
  });
}

void wavesel::disguiseTailCalls(ArrayRef<CallInst *> Calls, const TargetMachine &TM,
                                Disguises &Log) {
  Function &F = *Calls[0]->getFunction();
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([&] { return TM.getTargetIRAnalysis(); });
  const UniformityInfo Uniformity = UniformityInfoAnalysis().run(F, Analyses);
  for (CallInst *Call : Calls) {
    Value *Callee = Call->getCalledOperand();
    // A call of nothing is undefined, so any convention will do.
    if (isa<UndefValue, ConstantPointerNull>(Callee))
      Call->setTailCallKind(CallInst::TCK_None);
    if (!Call->isMustTailCall() || Uniformity.isDivergentUse(Call->getCalledOperandUse()))
      continue;
    if (!Call->getCalledFunction()) {
      // The caller has the callee's prototype, so it can stand in for it.
      Instruction *Mark = IRBuilder<>(Call).CreateIntrinsic(Intrinsic::fake_use, {}, Callee);
      Call->setCalledOperand(&F);
      Log.Undo.emplace_back([=] {
        Call->setCalledOperand(Callee);
        Mark->eraseFromParent();
      });
    }
    if (Call->getCallingConv() == CallingConv::AMDGPU_Gfx && !F.isVarArg())
      omitForwardedScalars(Call, Log);
  }
}

/// A larger result goes through memory, by an address that the idle lanes were never given.
constexpr unsigned WholeWaveResultVgprs = 136;

void wavesel::disguiseWholeWaveCall(CallInst &Call, const TargetMachine &TM, Disguises &Log) {
  const Function &F = *Call.getFunction();
  SmallVector<ISD::OutputArg, 4> Registers;
  GetReturnInfo(CallingConv::AMDGPU_Gfx_WholeWave, Call.getType(), {}, Registers,
                *TM.getSubtargetImpl(F)->getTargetLowering(), F.getDataLayout());
  if (Registers.size() > WholeWaveResultVgprs)
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F, "wavesel cannot select a whole-wave call whose result does not fit in registers",
        Call.getDebugLoc()));
  Log.Undo.emplace_back([&Call, Own = Call.getCallingConv()] { Call.setCallingConv(Own); });
  Call.setCallingConv(CallingConv::AMDGPU_Gfx_WholeWave);
}
