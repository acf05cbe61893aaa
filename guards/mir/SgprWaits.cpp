// The wavesel-guard-sgpr-waits pass. On gfx12 a scalar instruction that reads an SGPR waits for the
// SGPRs that vector instructions write. LLVM counts on that wait for a read of a trap register,
// which it takes for s0, and for a scalar write of VCC that meets a vector one at a join. This
// writes both waits out.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

bool commitVcc(MachineBasicBlock &MBB, const Gpu &G) {
  auto NeedsVcc = [&](const MachineBasicBlock *Next) {
    return any_of(Next->liveins(),
                  [&](auto &In) { return G.TRI.regsOverlap(In.PhysReg, Phys::VCC); });
  };
  if (none_of(MBB.successors(), NeedsVcc))
    return false;
  const auto Last = find_if(
      reverse(MBB), [&](const MachineInstr &MI) { return MI.modifiesRegister(Phys::VCC, &G.TRI); });
  if (Last == MBB.rend() || opcodeHas(Last->getOpcode(), OpcodeFact::IsVectorAlu))
    return false;
  BuildMI(MBB, MBB.getFirstTerminator(), Last->getDebugLoc(), G.TII.get(S_WAITCNT_DEPCTR))
      .addImm(SaluResults);
  return true;
}

bool addWaits(MachineBasicBlock &MBB, const Gpu &G) {
  auto Names = [&](auto Operands, Class::ID File) {
    return any_of(Operands, [&](const MachineOperand &MO) {
      return MO.getReg() && any_of(G.TRI.subregs_inclusive(MO.getReg()),
                                   [&](MCPhysReg R) { return G.regClass(File)->contains(R); });
    });
  };
  bool MayBeWriting = !MBB.pred_empty(), Changed = false;
  for (MachineInstr &MI : MBB) {
    if (MI.isMetaInstruction())
      continue;
    // v_readlane does not read EXEC.
    if (opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorAlu) ||
        MI.readsRegister(Phys::EXEC, nullptr)) {
      MayBeWriting = MayBeWriting || Names(MI.all_defs(), Class::SGPR_32);
    } else if (MayBeWriting && Names(MI.all_uses(), Class::TTMP_32)) {
      BuildMI(MBB, MI, MI.getDebugLoc(), G.TII.get(S_WAITCNT_DEPCTR)).addImm(VectorWritesOfSgprs);
      MayBeWriting = false;
      Changed = true;
    }
  }
  return Changed;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  bool Changed = false;
  if (G.has(HasGfx12Insts))
    for (MachineBasicBlock &MBB : MF) {
      Changed |= addWaits(MBB, G);
      Changed |= commitVcc(MBB, G);
    }
  return Changed;
}

using GuardSgprWaitsPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardSgprWaitsPass> Registration("wavesel-guard-sgpr-waits",
                                              "wavesel SGPR wait guard");

} // namespace

Pass *wavesel::createGuardSgprWaitsPass() { return new GuardSgprWaitsPass; }
