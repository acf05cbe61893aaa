// A fatal error cannot be caught, so each of LLVM's that an input can reach has a check here.

#include "driver/Refusals.h"

#include "llvm/CodeGen/StackProtector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

Error wavesel::checkIntrinsics(const Module &M) {
  for (const Function &F : M)
    if (F.isIntrinsic() && !F.getIntrinsicID() && !F.use_empty())
      return createStringError("LLVM has no intrinsic named '" + F.getName() + "'");
  return Error::success();
}

static bool isKnown(CallingConv::ID Convention) {
  using namespace CallingConv;
  constexpr ID Known[] = {C,
                          Fast,
                          Cold,
                          SPIR_KERNEL,
                          AMDGPU_KERNEL,
                          AMDGPU_VS,
                          AMDGPU_GS,
                          AMDGPU_PS,
                          AMDGPU_CS,
                          AMDGPU_HS,
                          AMDGPU_ES,
                          AMDGPU_LS,
                          AMDGPU_Gfx,
                          AMDGPU_CS_Chain,
                          AMDGPU_CS_ChainPreserve,
                          AMDGPU_Gfx_WholeWave};
  return is_contained(Known, Convention);
}

/// LLVM diagnoses any other scope, but leaves the fence for the object writer to fail on.
static bool hasKnownScope(const FenceInst &Fence) {
  StringRef Scope = Fence.getContext().getSyncScopeName(Fence.getSyncScopeID()).value_or("");
  Scope.consume_back("-one-as");
  return is_contained({"", "one-as", "agent", "cluster", "workgroup", "wavefront", "singlethread"},
                      Scope);
}

/// Empty if there is nothing wrong.
static StringRef faultOf(Function &F) {
  auto IsScalable = [](const Value &V) { return V.getType()->isScalableTy(); };
  if (!isKnown(F.getCallingConv()))
    return "a calling convention";
  if (SSPLayoutAnalysis::requiresStackProtector(&F))
    return "a stack protector";
  if (any_of(F.args(), IsScalable))
    return "a scalable vector";
  for (const Instruction &I : instructions(F)) {
    if (IsScalable(I) || any_of(make_pointee_range(I.operand_values()), IsScalable))
      return "a scalable vector";
    if (const auto *Fence = dyn_cast<FenceInst>(&I); Fence && !hasKnownScope(*Fence))
      return "a fence with a scope";
    const auto *Call = dyn_cast<CallBase>(&I);
    if (Call && !Call->getIntrinsicID() && !Call->isInlineAsm() && !isKnown(Call->getCallingConv()))
      return "a call with a calling convention";
  }
  return "";
}

static Error checkVariables(const Module &M) {
  const GlobalVariable *Placed = nullptr, *Unplaced = nullptr;
  for (const GlobalVariable &V : M.globals()) {
    if (V.getAddressSpace() == AMDGPUAS::BUFFER_FAT_POINTER)
      return createStringError("variable '" + V.getName() + "' is in the buffer address space");
    const bool IsStaticLds = V.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS && !V.use_empty() &&
                             V.hasInitializer() && isa<UndefValue>(V.getInitializer());
    if (IsStaticLds)
      (V.isAbsoluteSymbolRef() ? Placed : Unplaced) = &V;
  }
  if (Placed && Unplaced && any_of(M, [](const Function &F) { return F.hasKernelCallingConv(); }))
    return createStringError("LDS variable '" + Placed->getName() +
                             "' has an absolute address, but '" + Unplaced->getName() +
                             "' has none");
  return Error::success();
}

Error wavesel::checkInput(Module &M) {
  // The verifier needs the sizes of pointers.
  M.setDataLayout(M.getTargetTriple().computeDataLayout());
  std::string Complaints;
  if (raw_string_ostream OS(Complaints); verifyModule(M, &OS))
    return createStringError("invalid IR: " + StringRef(Complaints).trim());
  for (Function &F : M)
    if (const StringRef Fault = F.isDeclaration() ? "" : faultOf(F); !Fault.empty())
      return createStringError("function '" + F.getName() + "' has " + Fault +
                               " that AMD GPUs do not support");
  return checkVariables(M);
}
