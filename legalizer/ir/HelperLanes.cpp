// The wavesel-helper-lanes pass. A pixel shader that never turns its helper lanes on need not test
// for them, and a derivative need not allow for a missing neighbour while they are on. This runs
// before the structurizer, so that the branches on such tests go too.

#include "gisel/target/Resources.h"
#include "legalizer/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Pass.h"

using namespace wavesel;

namespace {

bool mayWakeHelpers(const CallBase &Call) {
  if (!isa<IntrinsicInst>(Call))
    return !Call.isInlineAsm();
  if (Call.getIntrinsicID() == Intrinsic::amdgcn_exp ||
      Call.getIntrinsicID() == Intrinsic::amdgcn_exp_row)
    return isDualSource(cast<ConstantInt>(Call.getArgOperand(0))->getZExtValue());
  constexpr Op OnWholeQuads[] = {AMDGCN(wqm),   AMDGCN(softwqm),   AMDGCN(strict_wqm),
                                 AMDGCN(s_wqm), AMDGCN(wqm_vote),  AMDGCN(wqm_demote),
                                 AMDGCN(wwm),   AMDGCN(strict_wwm)};
  const Op O = intrinsicOp(Call.getIntrinsicID());
  return resourceOf(O).HasSampler || is_contained(OnWholeQuads, O);
}

bool foldLiveTests(Function &F) {
  if (F.hasFnAttribute("amdgpu-ps-wqm-outputs"))
    return false;
  SmallVector<Instruction *> Tests;
  for (Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I)) {
      if (mayWakeHelpers(*Call))
        return false;
      if (Call->getIntrinsicID() == Intrinsic::amdgcn_ps_live)
        Tests.push_back(&I);
    }
  for (Instruction *Test : Tests) {
    Test->replaceAllUsesWith(ConstantInt::getTrue(F.getContext()));
    Test->eraseFromParent();
  }
  return !Tests.empty();
}

/// Whether \p I is computed for whole quads, because only `amdgcn.wqm` takes it or a difference of
/// it. Another user might outlive that one.
bool feedsWholeQuads(const Instruction &I, unsigned Depth = 0) {
  return Depth < 4 &&
         all_of(
             I.users(),
             [&](const User *U) {
               if (const auto *Call = dyn_cast<IntrinsicInst>(U))
                 return Call->getIntrinsicID() == Intrinsic::amdgcn_wqm;
               const auto &Next = *cast<Instruction>(U);
               return (isa<BitCastInst>(Next) || Next.getOpcode() == Instruction::FSub) &&
                      feedsWholeQuads(Next, Depth + 1);
             });
}

/// Quads are whole until a branch or a kill splits them. Then a permutation within them never
/// keeps its old value, which would cost a copy and keep the move from joining its user.
bool dropOldValues(BasicBlock &Entry) {
  enum : uint8_t { Old, Moved, Control, Rows, Banks, BoundControl };
  bool Changed = false;
  for (Instruction &I : Entry) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (Call && Call->getIntrinsicID() == Intrinsic::amdgcn_kill)
      break;
    if (!Call || Call->getIntrinsicID() != Intrinsic::amdgcn_update_dpp)
      continue;
    auto Field = [&](unsigned At) {
      return cast<ConstantInt>(Call->getArgOperand(At))->getZExtValue();
    };
    if (Field(Control) > 0xff || Field(Rows) != 15 || Field(Banks) != 15 || !feedsWholeQuads(I))
      continue;
    Call->setArgOperand(Old, PoisonValue::get(Call->getType()));
    Call->setArgOperand(BoundControl, ConstantInt::getTrue(Call->getContext()));
    Changed = true;
  }
  return Changed;
}

struct HelperLanesPass : FunctionPass {
  static char ID;
  HelperLanesPass() : FunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override { AU.setPreservesCFG(); }

  bool runOnFunction(Function &F) override {
    const bool IsPixel = F.getCallingConv() == CallingConv::AMDGPU_PS;
    if (!IsPixel && F.getCallingConv() != CallingConv::AMDGPU_CS)
      return false;
    return (IsPixel && foldLiveTests(F)) || dropOldValues(F.getEntryBlock());
  }
};

char HelperLanesPass::ID;
RegisterPass<HelperLanesPass> Registration("wavesel-helper-lanes", "wavesel helper lanes");

} // namespace

Pass *wavesel::createHelperLanesPass() { return new HelperLanesPass; }
