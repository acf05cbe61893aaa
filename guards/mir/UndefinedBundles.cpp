// The wavesel-guard-undefined-bundles pass. si-post-ra-bundler takes IMPLICIT_DEFs into a bundle of
// accesses. Its header then reads registers before anything defines them. This takes it apart.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBundle.h"

using namespace wavesel;

namespace {

bool mend(MachineFunction &MF, const Gpu &) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &Header : make_early_inc_range(MBB)) {
      if (!Header.isBundle())
        continue;
      const auto Members =
          make_range(std::next(Header.getIterator()), getBundleEnd(Header.getIterator()));
      if (none_of(Members, std::mem_fn(&MachineInstr::isImplicitDef)))
        continue;
      for (MachineInstr &Member : Members) {
        Member.unbundleFromPred();
        for (MachineOperand &Use : Member.all_uses())
          Use.setIsInternalRead(false);
      }
      Header.eraseFromParent();
    }
  return true;
}

using GuardUndefinedBundlesPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardUndefinedBundlesPass> Registration("wavesel-guard-undefined-bundles",
                                                     "wavesel undefined bundle guard");

} // namespace

Pass *wavesel::createGuardUndefinedBundlesPass() { return new GuardUndefinedBundlesPass; }
