// The wavesel-guard-last-shifts pass. A 64-bit shift misreads an amount that is in the wave's last
// VGPR. LLVM avoids that on gfx90a alone, and this does on gfx942 and gfx950.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

constexpr Opcode Shifts[] = {V_LSHLREV_B64_e64, V_LSHRREV_B64_e64, V_ASHRREV_I64_e64};

/// A wave gets its VGPRs in blocks of eight.
bool mayBeLast(const MachineOperand &Amount, ArrayRef<MCPhysReg> Vgprs) {
  if (!Amount.isReg())
    return false;
  const size_t Count = find(Vgprs, Amount.getReg()) - Vgprs.begin() + 1;
  const MachineRegisterInfo &MRI = Amount.getParent()->getMF()->getRegInfo();
  return Count <= Vgprs.size() && Count % 8 == 0 &&
         (Count == Vgprs.size() || !MRI.isPhysRegUsed(Vgprs[Count], /*SkipRegMaskTest=*/true));
}

void moveAmount(MachineInstr &Shift, ArrayRef<MCPhysReg> Vgprs, const Gpu &G) {
  MachineBasicBlock &MBB = *Shift.getParent();
  MachineOperand &Result = Shift.getOperand(0), &Amount = Shift.getOperand(1),
                 &Value = Shift.getOperand(2);
  const Register Last = Amount.getReg(),
                 Low = Vgprs[G.TRI.getEncodingValue(Result.getReg()) % Vgprs.size()];
  auto Build = [&](MachineBasicBlock::iterator At, Opcode Code, Register To) {
    return BuildMI(MBB, At, Shift.getDebugLoc(), G.TII.get(Code), To);
  };
  auto Rename = [](MachineOperand &MO, Register To) {
    MO.setReg(To);
    MO.setIsRenamable(false);
    MO.setIsUndef(MO.isUse());
  };
  if (!Value.isReg() || Value.getReg() != Result.getReg()) {
    Build(Shift, V_MOV_B32_e32, Low).addReg(Last, getUndefRegState(Amount.isUndef()));
    Amount.setReg(Low);
    return;
  }
  // No register need be free, so one is borrowed.
  auto Exchange = [&](Register A, Register B) {
    for (const MachineBasicBlock::iterator At :
         {Shift.getIterator(), std::next(Shift.getIterator())})
      Build(At, V_SWAP_B32, A).addDef(B).addReg(B, RegState::Undef).addReg(A, RegState::Undef);
  };
  const Register Borrowed = Vgprs[Low == Vgprs[0] ? 3 : 1];
  Exchange(Last, Borrowed);
  Rename(Amount, Borrowed);
  if (G.TRI.regsOverlap(Last, Result.getReg())) {
    Exchange(Low, Vgprs[0]);
    for (MachineOperand *Pair : {&Result, &Value})
      Rename(*Pair, G.regClass(Class::VReg_64_Align2)->getRegister(0));
  }
}

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasGfx940Insts))
    return false;
  const ArrayRef<MCPhysReg> Vgprs = G.regClass(Class::VGPR_32)->getRegisters().take_front(256);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (is_contained(Shifts, MI.getOpcode()) && mayBeLast(MI.getOperand(1), Vgprs)) {
        moveAmount(MI, Vgprs, G);
        Changed = true;
      }
  return Changed;
}

using GuardLastShiftsPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardLastShiftsPass> Registration("wavesel-guard-last-shifts",
                                               "wavesel shift amount guard");

} // namespace

Pass *wavesel::createGuardLastShiftsPass() { return new GuardLastShiftsPass; }
