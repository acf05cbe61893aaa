// The wavesel-guard-lds-scopes pass. When LLVM lays out LDS, it marks each user of a variable's
// address as reaching no other variable. That is untrue of one that only stores the address or
// passes it on, and two copies may meet in other memory. This takes the marks off those.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

namespace {

bool mayPointToLds(const Value *V) {
  const Type *Kind = V->getType();
  return Kind->isPtrOrPtrVectorTy() && (Kind->getPointerAddressSpace() == AMDGPUAS::LOCAL_ADDRESS ||
                                        Kind->getPointerAddressSpace() == AMDGPUAS::FLAT_ADDRESS);
}

bool isInLdsVariable(const Value *V) {
  if (!mayPointToLds(V))
    return false;
  const auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(V, wavesel::MaxLookup));
  return Variable && Variable->getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS;
}

/// The marks on such a load spare waits. It only reads other memory, and no writer of that has
/// them.
bool loadsToLds(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  const StringRef Name = Call ? Call->getCalledFunction()->getName() : "";
  return Name.contains(".load.") && Name.contains(".lds");
}

/// Whether \p I names a variable, and may reach memory by some other way.
bool reachesFurther(const Instruction &I) {
  const bool IsOpaque = isa<CallBase>(I) && !isa<IntrinsicInst>(I);
  const auto IsPointer = [&](const Value *V) {
    return !isa<Function>(V) &&
           (loadsToLds(I) ? mayPointToLds(V) : V->getType()->isPtrOrPtrVectorTy());
  };
  return (IsOpaque || count_if(I.operand_values(), IsPointer) > 1) &&
         any_of(I.operand_values(), isInLdsVariable);
}

bool mend(Function &F) {
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (I.hasMetadata(LLVMContext::MD_noalias) || I.hasMetadata(LLVMContext::MD_alias_scope))
      if (reachesFurther(I)) {
        I.setMetadata(LLVMContext::MD_noalias, nullptr);
        I.setMetadata(LLVMContext::MD_alias_scope, nullptr);
        Changed = true;
      }
  return Changed;
}

using GuardLdsScopesPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardLdsScopesPass> Registration("wavesel-guard-lds-scopes",
                                              "wavesel LDS scope guard");

} // namespace

Pass *wavesel::createGuardLdsScopesPass() { return new GuardLdsScopesPass; }
