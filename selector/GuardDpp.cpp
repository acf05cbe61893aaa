// The wavesel-guard-dpp pass. LLVM's gcn-dpp-combine folds a DPP move into its users if it can fold
// into all of them, and gets some wrong. This runs before it, and gives such a move one more user:
// a copy, which is dead and soon removed.

#include "gisel/Gpu.h"
#include "selector/Passes.h"

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

bool foldsWrongly(const MachineInstr &Move, const MachineOperand &Use) {
  const MachineInstr &User = *Use.getParent();
  const MachineFunction &MF = *Move.getMF();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  switch (User.getOpcode()) {
  case REG_SEQUENCE:
    // Whatever reads the tuple as a whole would find this word undefined.
    return true;
  case V_MUL_U32_U24_e32:
  case V_MUL_U32_U24_e64:
  case V_MUL_I32_I24_e32:
  case V_MUL_I32_I24_e64: {
    // A lane that keeps an old value of 1 would get all 32 bits of the other factor.
    const bool BoundControl = Move.getOperand(Move.getNumExplicitOperands() - 1).getImm();
    return !BoundControl;
  }
  default:
    // A move of two words is split, and its halves then form such a tuple.
    if (Use.getSubReg())
      return true;
    // Few GPUs have DPP on instructions with a 64-bit result.
    return User.getNumExplicitDefs() && !User.isCompare() &&
           MRI.getTargetRegisterInfo()->getRegSizeInBits(regAt(User, 0), MRI) > 32 &&
           !MF.getSubtarget().hasFeature(HasDpp64bit);
  }
}

struct GuardDppPass : MachineFunctionPass {
  static char ID;
  GuardDppPass() : MachineFunctionPass(ID) {}
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  static bool guard(MachineInstr &Move) {
    MachineFunction &MF = *Move.getMF();
    MachineRegisterInfo &MRI = MF.getRegInfo();
    const Register Moved = regAt(Move, 0);
    if (none_of(MRI.use_nodbg_operands(Moved),
                [&](const MachineOperand &Use) { return foldsWrongly(Move, Use); }))
      return false;
    const TargetSubtargetInfo &ST = MF.getSubtarget();
    auto CopyWord = [&](unsigned Sub) {
      const TargetRegisterClass *Word = ST.getRegisterInfo()->getRegClass(Class::VGPR_32);
      BuildMI(*Move.getParent(), std::next(Move.getIterator()), Move.getDebugLoc(),
              ST.getInstrInfo()->get(COPY), MRI.createVirtualRegister(Word))
          .addReg(Moved, {}, Sub);
    };
    if (Move.getOpcode() == V_MOV_B32_dpp)
      CopyWord(0);
    else
      for_each(ArrayRef(Subregisters[1], 2), CopyWord);
    return true;
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    bool Changed = false;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB)
        if (MI.getOpcode() == V_MOV_B32_dpp || MI.getOpcode() == V_MOV_B64_DPP_PSEUDO)
          Changed |= guard(MI);
    return Changed;
  }
};

char GuardDppPass::ID;
RegisterPass<GuardDppPass> Registration("wavesel-guard-dpp", "wavesel DPP guard");

} // namespace

Pass *wavesel::createGuardDppPass() { return new GuardDppPass; }
