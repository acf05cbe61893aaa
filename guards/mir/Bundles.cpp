// The wavesel-guard-bundles pass. A GWS instruction is bundled with its wait from selection on, and
// so has its data twice. si-fold-operands changes the register only inside the bundle, and
// si-pre-allocate-wwm-regs only on its header. This makes the other follow.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

using namespace wavesel;

namespace {

bool mend(MachineFunction &MF, const Gpu &G) {
  // Every other GWS intrinsic has no data.
  constexpr Intrinsic::ID WithData[] = {Intrinsic::amdgcn_ds_gws_init,
                                        Intrinsic::amdgcn_ds_gws_barrier,
                                        Intrinsic::amdgcn_ds_gws_sema_br};
  if (none_of(WithData, [&](Intrinsic::ID ID) {
        return Intrinsic::getDeclarationIfExists(MF.getFunction().getParent(), ID);
      }))
    return false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &Header : make_filter_range(MBB, std::mem_fn(&MachineInstr::isBundle))) {
      MachineInstr &First = *std::next(Header.getIterator());
      if (!G.TII.getName(First.getOpcode()).starts_with("DS_GWS_"))
        continue;
      MachineOperand &Outer = Header.getOperand(0), &Inner = First.getOperand(0);
      if (!Inner.isReg() || !Inner.getReg().isVirtual())
        continue;
      const auto [Stale, Right] =
          Outer.getReg().isVirtual() ? std::pair(&Outer, &Inner) : std::pair(&Inner, &Outer);
      Stale->setReg(Right->getReg());
      Stale->setSubReg(Right->getSubReg());
    }
  return true;
}

using GuardBundlesPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardBundlesPass> Registration("wavesel-guard-bundles", "wavesel bundle guard");

} // namespace

Pass *wavesel::createGuardBundlesPass() { return new GuardBundlesPass; }
