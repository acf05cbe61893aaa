// Gives a function whose result exceeds its VGPRs a first argument that says where to store it.

#include "legalizer/Conventions.h"

#include "gisel/Gpu.h"

#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace wavesel;

unsigned wavesel::resultRegisters(const Function &F, Type *Ty, const TargetMachine &TM) {
  SmallVector<ISD::OutputArg, 4> Registers;
  GetReturnInfo(CallingConv::C, Ty, {}, Registers, *TM.getSubtargetImpl(F)->getTargetLowering(),
                F.getDataLayout());
  return Registers.size();
}

namespace {

/// Whether a result of type \p Ty is one that the IRTranslator would leave in too many VGPRs.
bool exceedsBudget(Function &F, Type *Ty, const TargetMachine &TM) {
  if (!Ty->isAggregateType() && !Ty->isVectorTy() && !Ty->isIntegerTy())
    return false;
  const unsigned Count = resultRegisters(F, Ty, TM);
  if (Count <= resultLimit(CallingConv::C) || Count > resultLimit(CallingConv::AMDGPU_Gfx))
    return false;
  MachineModuleInfo Scratch(&TM);
  const MachineFunction &MF = Scratch.getOrCreateMachineFunction(F);
  const Gpu G(MF.getSubtarget());
  const BitVector Reserved = G.TRI.getReservedRegs(MF);
  // The DAG counts the AGPRs where they share the budget, and the VGPR that gfx908 copies them by.
  const unsigned Others = G.has(HasGfx90aInsts) ? G.countAllocatable(Class::AGPR_32, Reserved)
                                                : unsigned(G.has(HasMaiInsts));
  return Count > G.countAllocatable(Class::VGPR_32, Reserved) + Others;
}

FunctionType *demoted(FunctionType *Old, const DataLayout &Layout) {
  SmallVector<Type *> Parameters{Layout.getAllocaPtrType(Old->getContext())};
  append_range(Parameters, Old->params());
  return FunctionType::get(Type::getVoidTy(Old->getContext()), Parameters, Old->isVarArg());
}

AttributeList demoted(LLVMContext &Context, AttributeList Old, unsigned Count) {
  SmallVector<AttributeSet> Parameters(1);
  for (unsigned I = 0; I < Count; ++I)
    Parameters.push_back(Old.getParamAttrs(I).removeAttribute(Context, Attribute::Returned));
  const AttributeSet Own = Old.getFnAttrs()
                               .removeAttribute(Context, Attribute::Memory)
                               .removeAttribute(Context, Attribute::Speculatable);
  return AttributeList::get(Context, Own, {}, Parameters);
}

void demote(Function &Old) {
  Function *New = Function::Create(demoted(Old.getFunctionType(), Old.getDataLayout()),
                                   Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->setComdat(Old.getComdat());
  New->setAttributes(demoted(Old.getContext(), Old.getAttributes(), Old.arg_size()));
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->begin(), &Old);
  for (auto [From, To] : zip(Old.args(), drop_begin(New->args()))) {
    To.takeName(&From);
    From.replaceAllUsesWith(&To);
  }
  for (BasicBlock &BB : *New)
    if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator())) {
      IRBuilder<> B(Return);
      if (!BB.getTerminatingMustTailCall())
        B.CreateAlignedStore(Return->getReturnValue(), New->getArg(0), Align(4));
      B.CreateRetVoid();
      Return->eraseFromParent();
    }
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

void demote(CallInst &Old) {
  Function &Caller = *Old.getFunction();
  IRBuilder<> B(&Old);
  Value *Place = Old.isMustTailCall() ? Caller.getArg(0) : nullptr;
  if (!Place)
    Place = IRBuilder<>(&Caller.getEntryBlock().front()).CreateAlloca(Old.getType());
  SmallVector<Value *> Arguments{Place};
  append_range(Arguments, Old.args());
  SmallVector<OperandBundleDef> Bundles;
  Old.getOperandBundlesAsDefs(Bundles);
  CallInst *New = B.CreateCall(demoted(Old.getFunctionType(), Old.getDataLayout()),
                               Old.getCalledOperand(), Arguments, Bundles);
  New->setCallingConv(Old.getCallingConv());
  New->setAttributes(demoted(Old.getContext(), Old.getAttributes(), Old.arg_size()));
  if (Old.isMustTailCall())
    New->setTailCallKind(CallInst::TCK_MustTail);
  else
    Old.replaceAllUsesWith(B.CreateLoad(Old.getType(), Place));
  Old.eraseFromParent();
}

} // namespace

bool wavesel::demoteLargeResults(Module &M, const TargetMachine &TM) {
  SmallVector<Function *> Functions;
  SmallVector<CallInst *> Calls;
  for (Function &F : M) {
    const bool IsDemoted = !F.isDeclaration() && F.getCallingConv() == CallingConv::AMDGPU_Gfx &&
                           exceedsBudget(F, F.getReturnType(), TM);
    if (IsDemoted)
      Functions.push_back(&F);
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallInst>(&I);
      if (!Call || Call->getCallingConv() != CallingConv::AMDGPU_Gfx)
        continue;
      // The DAG goes by the caller's budget even where it can see that the callee's is another.
      Function *Callee = Call->getCalledFunction();
      const bool IsKnown = Callee && !Callee->isDeclaration() && !Call->isMustTailCall();
      if (exceedsBudget(IsKnown ? *Callee : F, Call->getType(), TM))
        Calls.push_back(Call);
    }
  }
  for (Function *F : Functions)
    demote(*F);
  for (CallInst *Call : Calls)
    demote(*Call);
  return !Functions.empty() || !Calls.empty();
}
