// The wavesel-guard-packed-loads pass. amdgpu-late-codegenprepare reads a small constant as part of
// a word. If that is a vector which does not fill its bytes, it truncates the word straight to the
// vector, which is not valid IR. This loads an integer instead.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

namespace {

bool loadAsInteger(LoadInst &Load) {
  Type *Vector = Load.getType();
  if (!Vector->isVectorTy() || !AMDGPU::isConstantAddressSpace(Load.getPointerAddressSpace()) ||
      !Load.isSimple())
    return false;
  const uint64_t Bits = Load.getDataLayout().getTypeSizeInBits(Vector);
  if (Bits % 8 == 0 || Bits > 32)
    return false;
  IRBuilder<> B(&Load);
  Value *Whole = B.CreateAlignedLoad(B.getIntNTy(Bits), Load.getPointerOperand(), Load.getAlign());
  Load.replaceAllUsesWith(B.CreateBitCast(Whole, Vector));
  Load.eraseFromParent();
  return true;
}

bool mend(Function &F) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Load = dyn_cast<LoadInst>(&I))
      Changed |= loadAsInteger(*Load);
  return Changed;
}

using GuardPackedLoadsPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardPackedLoadsPass> Registration("wavesel-guard-packed-loads",
                                                "wavesel packed load guard");

} // namespace

Pass *wavesel::createGuardPackedLoadsPass() { return new GuardPackedLoadsPass; }
