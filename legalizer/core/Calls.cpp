// Undoes the disguises of calls, and frees the operands of tail calls and chain calls, which leave
// the IRTranslator as target instructions.

#include "legalizer/wave/WaveState.h"

#include "llvm/IR/Instructions.h"

using namespace wavesel;

/// See CallDisguise.h, and CalleeMark in gisel/StandIns.h.
static void revealCallee(MachineInstr &Call, MachineRegisterInfo &MRI) {
  MachineBasicBlock &MBB = *Call.getParent();
  const CallInst *Real =
      MBB.getBasicBlock() ? MBB.getBasicBlock()->getTerminatingMustTailCall() : nullptr;
  if (!Real || Real->getCalledFunction())
    return;
  MachineInstr &Mark =
      *find_if(reverse(MBB), [](const MachineInstr &MI) { return MI.isFakeUse(); });
  const Register Callee = MRI.cloneVirtualRegister(sourceAt(Call, 0));
  BuildMI(MBB, Mark, Call.getDebugLoc(), MBB.getParent()->getSubtarget().getInstrInfo()->get(COPY),
          Callee)
      .addUse(sourceAt(Mark, 0));
  sourceOperand(Call, 0).setReg(Callee);
  sourceOperand(Call, 1).ChangeToImmediate(0);
  Mark.eraseFromParent();
}

void wavesel::dropDummyArgument(MachineInstr &Call, const Gpu &G) {
  const MCRegister Descriptor =
      G.TRI.getMatchingSuperReg(Phys::SGPR0, Subregisters[1][0], G.regClass(Class::SGPR_128));
  if (!Call.hasRegisterImplicitUseOperand(Descriptor))
    return;
  for (const MCRegister Word : G.TRI.subregs(Descriptor))
    if (Call.hasRegisterImplicitUseOperand(Word)) {
      Call.removeOperand(Call.findRegisterUseOperandIdx(Word, nullptr));
      std::find_if(Call.getReverseIterator(), Call.getParent()->instr_rend(),
                   [&](MachineInstr &MI) { return MI.isCopy() && resultOf(MI) == Word; })
          ->eraseFromParent();
    }
}

bool wavesel::prepareTailCall(MachineInstr &Call, const Gpu &G) {
  MachineBasicBlock &MBB = *Call.getParent();
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  revealCallee(Call, MRI);
  dropDummyArgument(Call, G);
  // Each operand's class is on the value itself, which may be in a VGPR or have other users.
  for (auto [Index, MO] : enumerate(Call.explicit_operands())) {
    const TargetRegisterClass *RC = MO.isReg() ? G.TII.getRegClass(Call.getDesc(), Index) : nullptr;
    // The lanes that a whole-wave function returns to are enterWholeWave's.
    if (!RC || MRI.getType(MO.getReg()) == S1)
      continue;
    const Register Value = MO.getReg();
    const TargetRegisterClass *Scalar = G.regClass(Bank::Scalar, bitsOf(MRI.getType(Value)));
    const TargetRegisterClass *Common = G.TRI.getCommonSubClass(RC, Scalar);
    MO.setReg(MRI.createVirtualRegister(Common ? Common : RC));
    MRI.setRegClassOrRegBank(Value, static_cast<const TargetRegisterClass *>(nullptr));
    BuildMI(MBB, Call, Call.getDebugLoc(), G.TII.get(COPY), MO.getReg()).addUse(Value);
  }
  return (Call.getOpcode() != SI_CS_CHAIN_TC_W32_DVGPR &&
          Call.getOpcode() != SI_CS_CHAIN_TC_W64_DVGPR) ||
         G.has(HasGfx12Insts);
}
