// The wavesel-guard-held-registers pass. To price a tuple, the allocator of -O0 looks no further
// than the first of its registers that is taken. So it may place the tuple over a live physical
// register, such as an argument or one that assembly names. It does avoid those that the
// instruction reads, so each tuple is placed at an instruction that reads them all.

#include "gisel/target/Encodings.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LivePhysRegs.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

using Words = SmallSetVector<MCRegister, 8>;

class Holder {
public:
  Holder(MachineFunction &MF, const Gpu &G) : MRI(MF.getRegInfo()), G(G) {}

  void mend(MachineBasicBlock &MBB) {
    LivePhysRegs Live(G.TRI);
    Live.addLiveOutsNoPristines(MBB);
    for (MachineInstr &MI : reverse(MBB)) {
      if (MI.isDebugInstr())
        continue;
      holdAfter(MI, Live);
      Live.removeDefs(MI);
      for (const MCRegister Word : rivals(MI.operands(), Live))
        if (!MI.readsRegister(Word, &G.TRI))
          MI.addOperand(MachineOperand::CreateReg(Word, /*isDef=*/false, /*isImp=*/true));
      Live.addUses(MI);
    }
  }

private:
  /// Those of the \p Held registers that a tuple among the \p Operands might be placed over.
  template <class OperandRange, class RegisterRange>
  Words rivals(const OperandRange &Operands, const RegisterRange &Held) const {
    bool Scalar = false;
    bool Vector = false;
    for (const MachineOperand &MO : Operands)
      if (MO.isReg() && MO.getReg().isVirtual())
        if (const TargetRegisterClass &RC = *MRI.getRegClass(MO.getReg());
            G.TRI.getRegSizeInBits(RC) > 32)
          (G.isScalar(RC) ? Scalar : Vector) = true;
    Words Found;
    for (const MCRegister R : Held)
      if (!MRI.isReserved(R) && ((Scalar && G.regClass(Class::SGPR_32)->contains(R)) ||
                                 (Vector && G.regClass(Class::AV_32)->contains(R))))
        Found.insert(R);
    return Found;
  }

  /// Reads do not keep a result away, nor an input of assembly from what that writes early. The
  /// allocator walks upwards, so it places these at a KILL that follows.
  void holdAfter(MachineInstr &MI, const LivePhysRegs &Live) {
    if (MI.isTerminator())
      return;
    SmallVector<MachineOperand *, 4> Placed;
    SmallVector<MCRegister> Held(Live.begin(), Live.end());
    const bool WritesEarly = MI.isInlineAsm() && any_of(MI.all_defs(), &isEarly);
    SmallVector<MachineOperand> Virtual;
    for (MachineOperand &MO : MI.operands()) {
      if (!MO.isReg() || !MO.getReg() || !(MO.isDef() || (WritesEarly && MO.readsReg())))
        continue;
      Placed.push_back(&MO);
      if (MO.getReg().isVirtual())
        Virtual.push_back(MO);
      else
        append_range(Held, G.TRI.subregs_inclusive(MO.getReg().asMCReg()));
    }
    const Words Rivals = rivals(Virtual, Held);
    if (Rivals.empty())
      return;
    // The allocator runs once for each kind of register.
    if (const MachineInstr *Next = MI.getNextNode();
        Next && Next->isKill() && Next->readsVirtualRegister(Virtual.back().getReg()) &&
        all_of(Rivals, [&](MCRegister Word) { return Next->readsRegister(Word, &G.TRI); }))
      return;
    const MachineInstrBuilder Marker =
        BuildMI(*MI.getParent(), std::next(MachineBasicBlock::iterator(MI)), MI.getDebugLoc(),
                G.TII.get(TargetOpcode::KILL));
    for (const MachineOperand &MO : Virtual)
      Marker.addReg(MO.getReg(), RegState::Implicit);
    for (const MCRegister Word : Rivals)
      Marker.addReg(Word, RegState::Implicit);
    for (MachineOperand *MO : Placed)
      if (Marker->readsRegister(MO->getReg(), &G.TRI))
        MO->isDef() ? MO->setIsDead(false) : MO->setIsKill(false);
  }

  static bool isEarly(const MachineOperand &MO) { return MO.isEarlyClobber(); }

  const MachineRegisterInfo &MRI;
  const Gpu &G;
};

bool mend(MachineFunction &MF, const Gpu &G) {
  Holder All(MF, G);
  for (MachineBasicBlock &MBB : MF)
    All.mend(MBB);
  return true;
}

using GuardHeldRegistersPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardHeldRegistersPass> Registration("wavesel-guard-held-registers",
                                                  "wavesel held register guard");

} // namespace

Pass *wavesel::createGuardHeldRegistersPass() { return new GuardHeldRegistersPass; }
