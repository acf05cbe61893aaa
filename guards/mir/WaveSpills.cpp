// The wavesel-guard-wave-spills pass. For a spill of all lanes LLVM may take a register that is
// free only in the active ones: an AGPR in place of the slot, or a VGPR for the address of a far
// slot while SCC is live. This hides the AGPRs, and parks SCC in an SGPR so that LLVM adds in
// SGPRs. In a callee it would add in the very SGPRs that it picks to save EXEC, if those are the
// first that are free; so the first free one is made to look used.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/LiveRegUnits.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

/// Every GPU's offset field reaches further, with room for what the prologue adds to the frame.
constexpr uint64_t NearBytes = 1024;

bool spillsAllLanes(const MachineInstr &MI) {
  return is_contained({SI_SPILL_WWM_V32_SAVE, SI_SPILL_WWM_V32_RESTORE, SI_SPILL_WWM_AV32_SAVE,
                       SI_SPILL_WWM_AV32_RESTORE},
                      MI.getOpcode());
}

/// It is too late to save a register that the caller keeps.
MCRegister freeSgpr(const MachineFunction &MF, const Gpu &G, LiveRegUnits Taken) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (const MCPhysReg *Saved = MRI.getCalleeSavedRegs(); Saved && *Saved; ++Saved)
    Taken.addReg(*Saved);
  for (const MCPhysReg R : *G.regClass(Class::SGPR_32))
    if (!MRI.isReserved(R) && Taken.available(R))
      return R;
  return {};
}

bool prepareFarSpills(MachineBasicBlock &MBB, const Gpu &G) {
  const MachineFunction &MF = *MBB.getParent();
  LiveRegUnits Live(G.TRI);
  Live.addLiveOuts(MBB);
  SmallVector<std::tuple<MachineInstr *, MCRegister, MCRegister>> Spills;
  for (MachineInstr &MI : reverse(MBB)) {
    if (spillsAllLanes(MI)) {
      LiveRegUnits Taken = Live;
      const MCRegister Parking = Live.available(Phys::SCC) ? MCRegister() : freeSgpr(MF, G, Taken);
      if (Parking)
        Taken.addReg(Parking);
      Spills.emplace_back(&MI, Parking, freeSgpr(MF, G, Taken));
    }
    if (!MI.isDebugInstr())
      Live.stepBackward(MI);
  }
  for (auto [Spill, Parking, Address] : Spills) {
    if (Address)
      BuildMI(MBB, Spill, DebugLoc(), G.TII.get(IMPLICIT_DEF), Address);
    if (!Parking)
      continue;
    BuildMI(MBB, Spill, DebugLoc(), G.TII.get(S_CSELECT_B32), Parking).addImm(1).addImm(0);
    BuildMI(MBB, std::next(Spill->getIterator()), DebugLoc(), G.TII.get(S_CMP_LG_U32))
        .addReg(Parking, RegState::Kill)
        .addImm(0);
  }
  return !Spills.empty();
}

/// LLVM spills only to AGPRs that nothing clobbers. In a kernel those are free in all lanes.
bool hideAgprs(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasMaiInsts) || MF.getFunction().hasKernelCallingConv() ||
      none_of(MF, [](const MachineBasicBlock &MBB) { return any_of(MBB, spillsAllLanes); }))
    return false;
  SmallVector<uint32_t> Kept(MachineOperand::getRegMaskSize(G.TRI.getNumRegs()), UINT32_MAX);
  for (const MCPhysReg R : *G.regClass(Class::AGPR_32))
    Kept[R / 32] &= ~(1U << R % 32);
  // Nothing is spilled to those that the caller keeps, and they must not seem to need saving.
  for (const MCPhysReg *Saved = MF.getRegInfo().getCalleeSavedRegs(); Saved && *Saved; ++Saved)
    Kept[*Saved / 32] |= 1U << *Saved % 32;
  MF.getRegInfo().addPhysRegsUsedFromRegMask(Kept.data());
  return true;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!MF.getFrameInfo().hasStackObjects())
    return false;
  bool Changed = hideAgprs(MF, G);
  if (MF.getFrameInfo().estimateStackSize(MF) > NearBytes)
    for (MachineBasicBlock &MBB : MF)
      Changed |= prepareFarSpills(MBB, G);
  return Changed;
}

using GuardWaveSpillsPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardWaveSpillsPass> Registration("wavesel-guard-wave-spills",
                                               "wavesel whole-wave spill guard");

} // namespace

Pass *wavesel::createGuardWaveSpillsPass() { return new GuardWaveSpillsPass; }
