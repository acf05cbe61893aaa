// The wavesel-guard-lds-copies pass. si-insert-waitcnts makes an access to LDS that has alias marks
// wait only for the copies to LDS in a list. That list lacks copies without a scope, and at a join
// those of all ways but one. This takes the marks off an access that may need such a copy, so that
// it waits for all.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace wavesel;

namespace {

/// The copies of a function, by the marks on their destination. A block lists only its first.
using Copies = SmallDenseMap<AAMDNodes, SmallVector<const MachineInstr *>>;

const MachineMemOperand *destinationOf(const MachineInstr &MI) {
  if (opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorMemory) && MI.mayLoad())
    for (const MachineMemOperand *MMO : MI.memoperands())
      if (MMO->isStore() && MMO->getAddrSpace() == AMDGPUAS::LOCAL_ADDRESS)
        return MMO;
  return nullptr;
}

bool areApart(const AAMDNodes &A, const AAMDNodes &B) {
  return !ScopedNoAliasAAResult::mayAliasInScopes(A.Scope, B.NoAlias) ||
         !ScopedNoAliasAAResult::mayAliasInScopes(B.Scope, A.NoAlias);
}

/// A copy on every way to \p MI puts its marks on the list, and that entry serves all like it.
bool mayMissCopy(const MachineInstr &MI, const MachineMemOperand &MMO, const Copies &All,
                 const MachineDominatorTree &Tree,
                 const SmallPtrSetImpl<const MachineInstr *> &Passed) {
  if (!MMO.getAAInfo() ||
      !is_contained({AMDGPUAS::LOCAL_ADDRESS, AMDGPUAS::FLAT_ADDRESS}, MMO.getAddrSpace()))
    return false;
  auto Precedes = [&](const MachineInstr *Copy) {
    return Copy->getParent() == MI.getParent() ? Passed.contains(Copy)
                                               : Tree.dominates(Copy->getParent(), MI.getParent());
  };
  return any_of(All, [&](const auto &Like) {
    return !areApart(Like.first, MMO.getAAInfo()) &&
           (!Like.first.Scope || none_of(Like.second, Precedes));
  });
}

bool mend(MachineFunction &MF, const Gpu &G) {
  // Only the program waits for gfx1250's copies.
  if (G.has(HasGfx12Insts))
    return false;
  Copies All;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      if (const MachineMemOperand *To = destinationOf(MI)) {
        // Two copies that were merged are listed under the marks of only one.
        auto &Like = All[MI.getNumMemOperands() > 2 ? AAMDNodes() : To->getAAInfo()];
        if (Like.empty() || Like.back()->getParent() != &MBB)
          Like.push_back(&MI);
      }
  if (All.empty())
    return false;
  const MachineDominatorTree Tree(MF);
  SmallPtrSet<const MachineInstr *, 8> Passed;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs()) {
      if (destinationOf(MI)) {
        Passed.insert(&MI);
        continue;
      }
      SmallVector<MachineMemOperand *, 2> Accesses(MI.memoperands());
      for (MachineMemOperand *&MMO : Accesses)
        if (mayMissCopy(MI, *MMO, All, Tree, Passed))
          MMO = MF.getMachineMemOperand(MMO, AAMDNodes());
      if (MI.memoperands() != ArrayRef(Accesses))
        MI.setMemRefs(MF, Accesses);
    }
  return true;
}

using GuardLdsCopiesPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardLdsCopiesPass> Registration("wavesel-guard-lds-copies", "wavesel LDS copy guard");

} // namespace

Pass *wavesel::createGuardLdsCopiesPass() { return new GuardLdsCopiesPass; }
