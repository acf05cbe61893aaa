// The faults of a function's heading and of its instructions.

#include "driver/refusals/Faults.h"

#include "gisel/target/FloatMode.h"
#include "gisel/target/Gpu.h"

#include "llvm/CodeGen/StackProtector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

namespace {

/// Dynamic VGPRs take instructions at a compute shader's start, and wherever optimized code ends.
bool managesDynamicVgprs(const Function &F, const TargetMachine &TM) {
  using namespace CallingConv;
  if (is_contained({AMDGPU_CS, AMDGPU_CS_Chain, AMDGPU_CS_ChainPreserve}, F.getCallingConv()))
    return true;
  if (F.hasOptNone() || TM.getOptLevel() == CodeGenOptLevel::None)
    return false;
  if (F.hasKernelCallingConv() || isShader(F.getCallingConv()))
    return true;
  return any_of(instructions(F), [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Intrinsic::ID Which = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
    return Which == Intrinsic::amdgcn_endpgm ||
           (TM.getTargetTriple().getOS() != Triple::AMDHSA &&
            is_contained({Intrinsic::trap, Intrinsic::ubsantrap}, Which));
  });
}

bool isKnown(CallingConv::ID Convention) {
  using namespace CallingConv;
  return isShader(Convention) ||
         is_contained({C, Fast, Cold, SPIR_KERNEL, AMDGPU_KERNEL, AMDGPU_Gfx, AMDGPU_Gfx_WholeWave},
                      Convention);
}

/// Only the printer of IR has the names.
std::string nameOf(CallingConv::ID Convention, LLVMContext &Context) {
  Module Scratch("", Context);
  Function *Sample = Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                                      Function::ExternalLinkage, "f", Scratch);
  Sample->setCallingConv(Convention);
  return StringRef(spelling(*Sample)).split("declare ").second.split(" void").first.str();
}

Fault faultOfType(const Type *Ty) {
  return Ty && Ty->isScalableTy() ? "the scalable type " + spelling(*Ty) : Fault();
}

Fault faultOfPassing(const Type &Ty) {
  if (Ty.isTargetExtTy())
    return "an argument or result of type " + spelling(Ty);
  return faultOfType(&Ty);
}

/// The functions that LLVM knows how to call on entry and exit.
bool isProfiler(StringRef Name) {
  return Name.contains("mcount") || Name == "__cyg_profile_func_enter" ||
         Name == "__cyg_profile_func_exit" || Name == "__cyg_profile_func_enter_bare";
}

constexpr struct {
  StringLiteral Name;
  bool (*Accepts)(StringRef);
} Attributes[] = {{"fentry-call", [](StringRef Value) { return Value != "true"; }},
                  {"patchable-function-prefix", [](StringRef Value) { return Value == "0"; }},
                  {"instrument-function-entry-inlined", isProfiler},
                  {"instrument-function-exit-inlined", isProfiler}};

bool isFat(const Type &Ty) {
  return Ty.isPtrOrPtrVectorTy() && Ty.getPointerAddressSpace() == AMDGPUAS::BUFFER_FAT_POINTER;
}

/// Only a buffer's descriptor can become a fat pointer, and that can become nothing else.
Fault faultOfCast(const User &U) {
  const auto *Cast = dyn_cast<AddrSpaceCastOperator>(&U);
  if (!Cast)
    return {};
  const Value *Source = Cast->getPointerOperand();
  const auto *Known = dyn_cast<Constant>(Source);
  if ((Known && (isa<UndefValue>(Known) || Known->isNullValue())) ||
      !(isFat(*Source->getType()) ||
        (isFat(*U.getType()) && Cast->getSrcAddressSpace() != AMDGPUAS::BUFFER_RESOURCE)))
    return {};
  return "an addrspacecast from " + spelling(*Source->getType()) + " to " + spelling(*U.getType());
}

/// The first fault that \p Test finds in the constants that \p I is built from.
Fault searchConstants(const Instruction &I, function_ref<Fault(const Constant &)> Test) {
  auto HasParts = [](const Value *V) { return isa<ConstantExpr, ConstantAggregate>(V); };
  if (none_of(I.operand_values(),
              [&](const Value *V) { return HasParts(V) || isa<GlobalValue>(V); }))
    return {};
  SmallPtrSet<const Value *, 8> Seen;
  for (SmallVector<const User *, 8> Work = {&I}; !Work.empty();)
    for (const Value *Part : Work.pop_back_val()->operand_values()) {
      if (!isa<Constant>(Part) || isa<ConstantData>(Part) || !Seen.insert(Part).second)
        continue;
      if (Fault What = Test(*cast<Constant>(Part)); !What.empty())
        return What;
      if (HasParts(Part))
        Work.push_back(cast<User>(Part));
    }
  return {};
}

/// The string in a first argument of the form `metadata !{!"name"}`. Empty for any other form.
StringRef nameIn(const CallBase &Call) {
  const auto *Node = dyn_cast<MDNode>(cast<MetadataAsValue>(Call.getArgOperand(0))->getMetadata());
  const auto *Text =
      Node && Node->getNumOperands() ? dyn_cast_or_null<MDString>(Node->getOperand(0)) : nullptr;
  return Text ? Text->getString() : "";
}

Fault faultOfNamedRegister(const CallBase &Call, const TargetSubtargetInfo &ST) {
  static constexpr struct {
    StringLiteral Name;
    unsigned Bits;
    Feature Needs = Always;
  } Registers[] = {{"m0", 32},
                   {"exec", 64},
                   {"exec_lo", 32},
                   {"exec_hi", 32},
                   {"flat_scratch", 64, HasFlatAddressSpace},
                   {"flat_scratch_lo", 32, HasFlatAddressSpace},
                   {"flat_scratch_hi", 32, HasFlatAddressSpace}};
  const StringRef Name = nameIn(Call);
  const Type &Ty = *(Call.arg_size() > 1 ? Call.getArgOperand(1) : &Call)->getType();
  for (const auto &R : Registers)
    if (R.Name == Name && Ty.getPrimitiveSizeInBits() == TypeSize::getFixed(R.Bits) &&
        (R.Needs == Always || ST.hasFeature(R.Needs)))
      return {};
  return "an access to the register \"" + Name.str() + "\" as " + spelling(Ty);
}

Fault callOf(const CallBase &Intrinsic) {
  return ("a call of " + Intrinsic::getBaseName(Intrinsic.getIntrinsicID())).str();
}

Fault faultOfIntrinsic(const CallBase &Call, const TargetSubtargetInfo &ST) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::read_register:
  case Intrinsic::read_volatile_register:
  case Intrinsic::write_register:
    return faultOfNamedRegister(Call, ST);
  case Intrinsic::amdgcn_iglp_opt:
    return cast<ConstantInt>(Call.getArgOperand(0))->getZExtValue() > 3
               ? callOf(Call) + " with a strategy above 3"
               : Fault();
  case Intrinsic::amdgcn_reloc_constant:
    return nameIn(Call).empty() ? callOf(Call) + " without a name" : Fault();
  case Intrinsic::trap:
  case Intrinsic::debugtrap:
  case Intrinsic::ubsantrap:
    return Call.hasFnAttr("trap-func-name") ? callOf(Call) + " with a \"trap-func-name\"" : Fault();
  // Either the DAG or a pass after selection crashes on these.
  case Intrinsic::experimental_gc_statepoint:
  case Intrinsic::experimental_patchpoint:
  case Intrinsic::experimental_patchpoint_void:
  case Intrinsic::call_preallocated_setup:
  case Intrinsic::init_trampoline:
  case Intrinsic::localescape:
    return callOf(Call);
  default:
    return {};
  }
}

Fault faultOfCall(const CallBase &Call, const TargetSubtargetInfo &ST) {
  if (Call.isInlineAsm())
    return faultOfAssembly(Call, ST);
  if (Call.getIntrinsicID())
    return faultOfIntrinsic(Call, ST);
  const CallingConv::ID Convention = Call.getCallingConv();
  if (!isKnown(Convention))
    return "a call with the calling convention " + nameOf(Convention, Call.getContext());
  Type *Callee = Call.getCalledOperand()->getType();
  if (Call.getDataLayout().getPointerTypeSizeInBits(Callee) != 64)
    return "a call through a " + spelling(*Callee);
  if (Call.getFunctionType()->isVarArg() &&
      (!isa<CallInst>(Call) || Call.isMustTailCall() || Convention != CallingConv::C))
    return "a variadic call that is not a plain C call";
  for (const Use &Argument : Call.args()) {
    if (Call.isByValArgument(Argument.getOperandNo()) &&
        Call.getDataLayout().getPointerTypeSizeInBits(Argument->getType()) != 32)
      return "a byval argument outside the private address space";
    if (Fault What = faultOfPassing(*Argument->getType()); !What.empty())
      return What;
  }
  return faultOfPassing(*Call.getType());
}

Fault faultOfScope(const Instruction &I) {
  const std::optional<SyncScope::ID> ID = getAtomicSyncScopeID(&I);
  if (!ID || *ID == SyncScope::System)
    return {};
  const StringRef Name = I.getContext().getSyncScopeName(*ID).value_or("");
  StringRef Scope = Name;
  Scope.consume_back("-one-as");
  if (Name == "one-as" ||
      is_contained({"agent", "cluster", "workgroup", "wavefront", "singlethread"}, Scope))
    return {};
  return ((isa<FenceInst>(I) ? "a fence" : "an atomic access") +
          Twine(" with the unknown scope \"") + Name + "\"")
      .str();
}

/// The IRTranslator would make a plain call, and lose what the bundle asks for.
Fault faultOfBundles(const CallBase &Call) {
  for (const unsigned Index : seq(Call.getNumOperandBundles()))
    if (const OperandBundleUse Bundle = Call.getOperandBundleAt(Index);
        !is_contained({LLVMContext::OB_convergencectrl, LLVMContext::OB_funclet,
                       LLVMContext::OB_cfguardtarget, LLVMContext::OB_clang_arc_attachedcall},
                      Bundle.getTagID()))
      return ("a call with the operand bundle \"" + Bundle.getTagName() + "\"").str();
  return {};
}

/// Whether a runtime gives the function the pointers to its dispatch packet and its queue.
bool hasDispatchPacket(const Function &F, const Triple &Target) {
  return Target.getOS() == Triple::AMDHSA ||
         (Target.getOS() == Triple::Mesa3D && !isShader(F.getCallingConv()));
}

Fault lateFaultOfCall(CallBase &Call, const TargetSubtargetInfo &ST) {
  if (Call.isInlineAsm())
    return faultOfImmediates(Call, ST);
  const Intrinsic::ID Which = Call.getIntrinsicID();
  if (!Which)
    return faultOfBundles(Call);
  const bool IsOfPacket =
      Which == Intrinsic::amdgcn_dispatch_ptr || Which == Intrinsic::amdgcn_queue_ptr;
  if ((IsOfPacket || Which == Intrinsic::amdgcn_implicit_buffer_ptr) && !Call.use_empty() &&
      IsOfPacket != hasDispatchPacket(*Call.getFunction(), ST.getTargetTriple()))
    return callOf(Call) + (IsOfPacket ? " outside HSA" : " under HSA");
  return {};
}

} // namespace

Fault wavesel::faultOfHeading(Function &F, const TargetMachine &TM) {
  const TargetSubtargetInfo &ST = *TM.getSubtargetImpl(F);
  const CallingConv::ID Convention = F.getCallingConv();
  if (!isKnown(Convention))
    return "a calling convention of another target, " + nameOf(Convention, F.getContext());
  if (isShader(Convention) && ST.getTargetTriple().getOS() == Triple::AMDHSA)
    return "the shader calling convention " + nameOf(Convention, F.getContext()) + " under HSA";
  if (F.hasStackProtectorFnAttr() && SSPLayoutAnalysis::requiresStackProtector(&F))
    return "a stack protector";
  for (const auto &[Name, Accepts] : Attributes)
    if (const Attribute A = F.getFnAttribute(Name); A.isValid() && !Accepts(A.getValueAsString()))
      return "the attribute " + A.getAsString();
  if (const Attribute A = F.getFnAttribute("amdgpu-dynamic-vgpr-block-size");
      A.isValid() && A.getValueAsString() != "0" && !ST.hasFeature(HasGfx12Insts) &&
      managesDynamicVgprs(F, TM))
    return "the attribute " + A.getAsString();
  for (const Argument &A : F.args()) {
    if (A.hasByValAttr() && !A.use_empty() && !F.hasKernelCallingConv() &&
        F.getDataLayout().getPointerTypeSizeInBits(A.getType()) != 32)
      return "a byval argument outside the private address space";
    if (Fault What =
            faultOfType(A.getType()->isPointerTy() ? A.getPointeeInMemoryValueType() : nullptr);
        !What.empty())
      return What;
  }
  for (const Type *Ty : F.getFunctionType()->subtypes())
    if (Fault What = faultOfPassing(*Ty); !What.empty())
      return What;
  return {};
}

Fault wavesel::earlyFaultOf(const Instruction &I, const TargetSubtargetInfo &ST) {
  // Any other operand is an argument or an instruction, whose own type is looked at.
  auto IsScalable = [](const Value *V) { return isa<Constant>(V) && V->getType()->isScalableTy(); };
  if (const auto Found = find_if(I.operand_values(), IsScalable); Found != I.value_op_end())
    return faultOfType(Found->getType());
  if (I.getType()->isScalableTy())
    return faultOfType(I.getType());
  if (Fault What = searchConstants(I, faultOfCast); !What.empty())
    return What;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return faultOfCall(*Call, ST);
  if (const auto *Slot = dyn_cast<AllocaInst>(&I))
    return faultOfType(Slot->getAllocatedType());
  if (const auto *Step = dyn_cast<GetElementPtrInst>(&I))
    return faultOfType(Step->getSourceElementType());
  return faultOfCast(I);
}

Fault wavesel::lateFaultOf(Instruction &I, const TargetSubtargetInfo &ST) {
  auto OfGlobal = [&](const Constant &C) {
    return isa<GlobalValue>(C) ? faultOfUse(cast<GlobalValue>(C), *I.getFunction()) : Fault();
  };
  if (Fault What = searchConstants(I, OfGlobal); !What.empty())
    return What;
  if (auto *Call = dyn_cast<CallBase>(&I))
    return lateFaultOfCall(*Call, ST);
  if (isa<ResumeInst>(I))
    return "a resume of an exception";
  return faultOfScope(I);
}
