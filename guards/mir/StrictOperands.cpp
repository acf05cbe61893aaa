// The wavesel-guard-strict-operands pass. LLVM reserves registers for the VGPRs that a strict mode
// writes, since other lanes may keep values in any ordinary one. But the allocator may still write
// an ordinary one with all lanes on: one that could have been an AGPR, one that the mode only
// reads, and any at the start of a block that starts with the mode. This keeps it from all three.

#include "guards/mir/IntervalPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/StrictModes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

class Operands {
public:
  Operands(MachineFunction &MF, const Gpu &G, LiveIntervals &LIS)
      : MRI(MF.getRegInfo()), G(G), LIS(LIS) {}

  void scan(MachineBasicBlock &MBB) {
    MachineInstr *Enter = nullptr, *First = nullptr;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (startsStrictMode(MI)) {
        Enter = &MI;
        First = First ? First : Enter;
      } else if (endsStrictMode(MI)) {
        Enter = nullptr;
      }
      if (!Enter || MI.isDebugInstr() || (MI.isImplicitDef() && moveOut(MI)))
        continue;
      for (MachineOperand &Def : MI.all_defs())
        if (Def.getReg().isVirtual()) {
          noteWrite(Def.getReg());
          if (MI.isInlineAsm() && G.hasVgprs(*MRI.getRegClass(Def.getReg())))
            showWrite(Def);
        }
      for (MachineOperand &Use : MI.explicit_uses())
        if (Use.isReg() && Use.isUse() && Use.getReg().isVirtual() && !Use.isUndef() &&
            G.hasVgprs(*MRI.getRegClass(Use.getReg())))
          Reads.emplace_back(Enter, &Use);
    }
    // LLVM puts a block's first reloads behind its leading writes of EXEC, but not behind this.
    if (First)
      LIS.InsertMachineInstrInMaps(*BuildMI(MBB, First, DebugLoc(), G.TII.get(KILL)));
  }

  void reserveSources() {
    for (auto [Enter, Use] : Reads)
      if (!Written.contains(Use->getReg()))
        reserve(*Use, *Enter);
  }

private:
  /// A phi's undefined input may lie in the mode by chance. The phi would then get a reserved
  /// register, which strict values overwrite wherever only other lanes need it.
  bool moveOut(MachineInstr &Undefined) {
    MachineBasicBlock &MBB = *Undefined.getParent();
    const Register R = Undefined.getOperand(0).getReg();
    const auto Stop = std::find_if(
        std::next(MachineBasicBlock::iterator(Undefined)), MBB.end(), [&](const MachineInstr &MI) {
          return endsStrictMode(MI) ||
                 (!MI.isDebugInstr() && any_of(MI.operands(), [&](const MachineOperand &MO) {
                   return MO.isReg() && MO.getReg() == R;
                 }));
        });
    if (!R.isVirtual() || Stop == MBB.end() || !endsStrictMode(*Stop))
      return false;
    MBB.splice(std::next(Stop), &MBB, Undefined);
    LIS.handleMove(Undefined);
    return true;
  }

  /// LLVM does not look among the operands of inline assembly for the VGPRs to reserve.
  void showWrite(MachineOperand &Def) {
    MachineInstr &Asm = *Def.getParent();
    const Register R = Def.getReg();
    Def.setIsDead(false);
    LIS.InsertMachineInstrInMaps(
        *BuildMI(*Asm.getParent(), std::next(Asm.getIterator()), DebugLoc(), G.TII.get(KILL), R)
             .addReg(R));
    LIS.removeInterval(R);
    LIS.createAndComputeVirtRegInterval(R);
  }

  void noteWrite(Register R) {
    Written.insert(R);
    if (const TargetRegisterClass &RC = *MRI.getRegClass(R); G.hasAgprs(RC) && G.hasVgprs(RC))
      MRI.constrainRegClass(R, G.regClass(Bank::Vector, G.TRI.getRegSizeInBits(RC)));
  }

  /// A reserved register is lost to the whole function, so it holds only a short-lived value.
  void reserve(MachineOperand &Use, MachineInstr &Enter) {
    MachineBasicBlock &MBB = *Enter.getParent();
    const Register Old = Use.getReg();
    const unsigned Sub = Use.getSubReg();
    Register &Held = Copies[{&Enter, Old, Sub}];
    if (!Held) {
      Held = Old;
      if (Sub || !MRI.hasOneDef(Old) || !MRI.hasOneNonDBGUse(Old) ||
          LIS.intervalIsInOneMBB(LIS.getInterval(Old)) != &MBB) {
        const TargetRegisterClass *RC = MRI.getRegClass(Old);
        Held = MRI.createVirtualRegister(Sub ? G.TRI.getSubRegisterClass(RC, Sub) : RC);
        LIS.InsertMachineInstrInMaps(
            *BuildMI(MBB, Enter, Enter.getDebugLoc(), G.TII.get(COPY), Held).addReg(Old, {}, Sub));
      }
      // This only looks like a write in the strict mode.
      LIS.InsertMachineInstrInMaps(
          *BuildMI(MBB, Use.getParent(), DebugLoc(), G.TII.get(KILL), Held).addReg(Held));
      noteWrite(Held);
    }
    Use.setReg(Held);
    Use.setSubReg(0);
    for (const Register Changed : {Old, Held}) {
      if (LIS.hasInterval(Changed))
        LIS.removeInterval(Changed);
      LIS.createAndComputeVirtRegInterval(Changed);
    }
  }

  MachineRegisterInfo &MRI;
  const Gpu &G;
  LiveIntervals &LIS;
  DenseSet<Register> Written;
  /// Each read of a VGPR in a strict mode, after the start of that mode.
  SmallVector<std::pair<MachineInstr *, MachineOperand *>> Reads;
  DenseMap<std::tuple<MachineInstr *, Register, unsigned>, Register> Copies;
};

bool mend(MachineFunction &MF, const Gpu &G, LiveIntervals &LIS) {
  Operands All(MF, G, LIS);
  for (MachineBasicBlock &MBB : MF)
    All.scan(MBB);
  All.reserveSources();
  return true;
}

using GuardStrictOperandsPass = IntervalPass<mend>;
RegisterPass<GuardStrictOperandsPass> Registration("wavesel-guard-strict-operands",
                                                   "wavesel strict operand guard");

} // namespace

Pass *wavesel::createGuardStrictOperandsPass() { return new GuardStrictOperandsPass; }
