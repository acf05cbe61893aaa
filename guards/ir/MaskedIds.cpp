// The wavesel-guard-masked-ids pass. Where a workgroup's shape is fixed, LLVM takes `id & mask` for
// uniform if the mask clears the bits that number the lanes, even if the mask itself diverges. This
// clears those bits by a constant first, which leaves LLVM a plain `and` to judge.

#include "guards/ir/GuardPass.h"
#include "guards/ir/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace PatternMatch;

namespace {

bool separateMask(Instruction &I) {
  constexpr unsigned FewestLaneBits = 5;
  Value *Id = nullptr, *Mask = nullptr;
  if (!match(&I,
             m_c_And(m_Value(Id, m_Intrinsic<Intrinsic::amdgcn_workitem_id_x>()), m_Value(Mask))) ||
      isa<Constant>(Mask))
    return false;
  const unsigned Zeros = computeKnownBits(Mask, I.getDataLayout()).countMinTrailingZeros();
  if (Zeros < FewestLaneBits)
    return false;
  I.replaceUsesOfWith(Id, IRBuilder<>(&I).CreateAnd(Id, APInt::getBitsSetFrom(32, Zeros)));
  return true;
}

bool mend(Function &F) {
  bool Changed = false;
  if (F.hasMetadata("reqd_work_group_size"))
    for (Instruction &I : instructions(F))
      Changed |= separateMask(I);
  return Changed;
}

using GuardMaskedIdsPass = wavesel::IrGuardPass<mend>;
RegisterPass<GuardMaskedIdsPass> Registration("wavesel-guard-masked-ids",
                                              "wavesel masked id guard");

} // namespace

Pass *wavesel::createGuardMaskedIdsPass() { return new GuardMaskedIdsPass; }
