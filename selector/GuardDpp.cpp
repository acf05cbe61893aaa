// The wavesel-guard-dpp pass. LLVM's gcn-dpp-combine folds a DPP move into its users if it can fold
// into all of them. It gets some wrong, and later passes take the result for commutative. This runs
// before it, and leaves it the moves that are safe.

#include "gisel/Gpu.h"
#include "selector/Passes.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

enum MoveOperand : uint8_t { Result, Old, Moved, BoundControl = 6 };

bool foldsWrongly(const MachineInstr &Move, const MachineOperand &Use) {
  const MachineInstr &User = *Use.getParent();
  const MachineFunction &MF = *Move.getMF();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  switch (User.getOpcode()) {
  // Whatever reads the tuple as a whole would find this word undefined.
  case REG_SEQUENCE:
  // These would get their operands in the wrong places.
  case V_DOT4_F32_FP8_FP8:
  case V_DOT4_F32_FP8_BF8:
  case V_DOT4_F32_BF8_FP8:
  case V_DOT4_F32_BF8_BF8:
    return true;
  // A lane that keeps an old value of 1 would get all 32 bits of the other factor.
  case V_MUL_U32_U24_e32:
  case V_MUL_U32_U24_e64:
  case V_MUL_I32_I24_e32:
  case V_MUL_I32_I24_e64:
    return !Move.getOperand(BoundControl).getImm();
  default:
    // A move of two words is split, and its halves then form such a tuple. A comparison has no old
    // value for separateOldValue to work on.
    if (Use.getSubReg() || User.isCompare())
      return true;
    // Few GPUs have DPP on instructions with a 64-bit result.
    return User.getNumExplicitDefs() &&
           MRI.getTargetRegisterInfo()->getRegSizeInBits(regAt(User, 0), MRI) > 32 &&
           !MF.getSubtarget().hasFeature(HasDpp64bit);
  }
}

/// To fold a constant or a scalar, LLVM would swap the sources, and the wrong one would move.
bool hasFoldableSource(const MachineInstr &Move, const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = defOf(MRI, regAt(Move, Moved));
  return Def && (Def->isCopy() ? regAt(*Def, 1).isVirtual()
                               : Def->isRegSequence() || Def->isMoveImmediate());
}

MachineInstrBuilder defineNew(MachineInstr &Move, MachineBasicBlock::iterator Before,
                              unsigned Opcode, const TargetRegisterClass *Class) {
  MachineFunction &MF = *Move.getMF();
  return BuildMI(*Move.getParent(), Before, Move.getDebugLoc(),
                 MF.getSubtarget().getInstrInfo()->get(Opcode),
                 MF.getRegInfo().createVirtualRegister(Class));
}

/// LLVM would take `dpp(a) + b` for `dpp(b) + a`, if the two had the same old value.
void separateOldValue(MachineInstr &Move, const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = defOf(MRI, regAt(Move, Old));
  while (Def && Def->isCopy() && regAt(*Def, 1).isVirtual())
    Def = defOf(MRI, regAt(*Def, 1));
  if (Def && !Def->isImplicitDef())
    return;
  const TargetRegisterClass *Class = MRI.getRegClass(regAt(Move, Old));
  Move.getOperand(Old).setReg(defineNew(Move, Move, IMPLICIT_DEF, Class).getReg(0));
}

/// A copy is a user that takes no DPP. These are dead, and soon removed.
void preventFolding(MachineInstr &Move, const MachineRegisterInfo &MRI) {
  const TargetRegisterClass *Word = MRI.getTargetRegisterInfo()->getRegClass(Class::VGPR_32);
  auto Copy = [&](unsigned Sub) {
    defineNew(Move, std::next(Move.getIterator()), COPY, Word).addReg(regAt(Move, Result), {}, Sub);
  };
  if (Move.getOpcode() == V_MOV_B32_dpp)
    Copy(0);
  else
    for_each(ArrayRef(Subregisters[1], 2), Copy);
}

struct GuardDppPass : MachineFunctionPass {
  static char ID;
  GuardDppPass() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    const MachineRegisterInfo &MRI = MF.getRegInfo();
    bool Changed = false;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB) {
        if (MI.getOpcode() != V_MOV_B32_dpp && MI.getOpcode() != V_MOV_B64_DPP_PSEUDO)
          continue;
        if (hasFoldableSource(MI, MRI) ||
            any_of(MRI.use_nodbg_operands(regAt(MI, Result)),
                   [&](const MachineOperand &Use) { return foldsWrongly(MI, Use); }))
          preventFolding(MI, MRI);
        else
          separateOldValue(MI, MRI);
        Changed = true;
      }
    return Changed;
  }
};

char GuardDppPass::ID;
RegisterPass<GuardDppPass> Registration("wavesel-guard-dpp", "wavesel DPP guard");

} // namespace

Pass *wavesel::createGuardDppPass() { return new GuardDppPass; }
