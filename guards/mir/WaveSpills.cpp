// The wavesel-guard-wave-spills pass. For a spill of all lanes LLVM may take a register that is
// free only in the active ones: an AGPR in place of the slot, or a VGPR for the address of a far
// slot. This hides the AGPRs, and puts the slots first in the frame. If they are far even there, it
// parks SCC in an SGPR so that LLVM adds in SGPRs. In a callee it would add in the very SGPRs that
// it picks to save EXEC, if those are the first that are free; so the first free one is made to
// look used.
//
// Where a kernel's SGPRs are a multiple of four, the last two are reserved both to save EXEC round
// such a spill and for the stack's descriptor. The wavesel-guard-saved-exec pass parts the two.

#include "gisel/target/FunctionInfo.h"
#include "guards/mir/Frame.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LiveRegUnits.h"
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

/// Returns about where the slots end. The block of locals is laid out before other objects, and a
/// later entry in its map overrides an earlier one.
uint64_t placeSlotsFirst(MachineFrameInfo &Frame, ArrayRef<int> Slots) {
  const int64_t Locals = Frame.getLocalFrameObjectCount();
  Align Alignment = Frame.getLocalFrameMaxAlign();
  uint64_t Bytes = 0;
  for (const int Slot : Slots) {
    Alignment = std::max(Alignment, Frame.getObjectAlign(Slot));
    Bytes = alignTo(Bytes, Frame.getObjectAlign(Slot));
    Frame.mapLocalFrameObject(Slot, Bytes);
    Bytes += Frame.getObjectSize(Slot);
  }
  const uint64_t Shift = alignTo(Bytes, Alignment);
  for (const int64_t Entry : seq(Locals)) {
    const auto [Object, Offset] = Frame.getLocalFrameObjectMap(Entry);
    Frame.mapLocalFrameObject(Object, Offset + Shift);
  }
  Frame.setLocalFrameSize(Frame.getLocalFrameSize() + Shift);
  Frame.setLocalFrameMaxAlign(Alignment);
  Frame.setUseLocalStackAllocationBlock(true);

  return alignTo(endOfFixedObjects(Frame) + 1, Alignment) + Bytes;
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

void prepareFarSpills(MachineBasicBlock &MBB, const Gpu &G) {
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
      const MCRegister Address = freeSgpr(MF, G, Taken);
      if (!Address)
        MI.emitGenericError("no SGPR is free to reach a spill slot that lies behind large or "
                            "highly aligned objects on the stack");
      Spills.emplace_back(&MI, Parking, Address);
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
}

/// LLVM spills only to AGPRs that nothing clobbers. In a kernel those are free in all lanes.
void hideAgprs(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasMaiInsts) || MF.getFunction().hasKernelCallingConv())
    return;
  SmallVector<uint32_t> Kept(MachineOperand::getRegMaskSize(G.TRI.getNumRegs()), UINT32_MAX);
  for (const MCPhysReg R : *G.regClass(Class::AGPR_32))
    Kept[R / 32] &= ~(1U << R % 32);
  // Nothing is spilled to those that the caller keeps, and they must not seem to need saving.
  for (const MCPhysReg *Saved = MF.getRegInfo().getCalleeSavedRegs(); Saved && *Saved; ++Saved)
    Kept[*Saved / 32] |= 1U << *Saved % 32;
  MF.getRegInfo().addPhysRegsUsedFromRegMask(Kept.data());
}

bool mend(MachineFunction &MF, const Gpu &G) {
  MachineFrameInfo &Frame = MF.getFrameInfo();
  if (!Frame.hasStackObjects())
    return false;
  SetVector<int> Slots;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : make_filter_range(MBB, spillsAllLanes))
      Slots.insert(MI.getOperand(1).getIndex());
  if (Slots.empty())
    return false;
  hideAgprs(MF, G);
  if (Frame.estimateStackSize(MF) > NearBytes &&
      placeSlotsFirst(Frame, Slots.getArrayRef()) > NearBytes)
    for (MachineBasicBlock &MBB : MF)
      prepareFarSpills(MBB, G);
  return true;
}

/// Only these attributes bring a later GPU to such a number.
bool mendSavedExec(MachineFunction &MF, const Gpu &G) {
  const Function &F = MF.getFunction();
  if (!G.has(IsBeforeGfx8) && !F.hasFnAttribute("amdgpu-num-sgpr") &&
      (G.has(HasGfx940Insts) || G.has(HasGfx10Insts) || !F.hasFnAttribute("amdgpu-waves-per-eu")))
    return false;
  saveExecApart(MF);
  return true;
}

using GuardSavedExecPass = GuardPass<mendSavedExec, Preserves::All>;
RegisterPass<GuardSavedExecPass> SavedExecRegistration("wavesel-guard-saved-exec",
                                                       "wavesel saved EXEC guard");

using GuardWaveSpillsPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardWaveSpillsPass> Registration("wavesel-guard-wave-spills",
                                               "wavesel whole-wave spill guard");

} // namespace

Pass *wavesel::createGuardSavedExecPass() { return new GuardSavedExecPass; }
Pass *wavesel::createGuardWaveSpillsPass() { return new GuardWaveSpillsPass; }
