// The wavesel-guard-dpp pass. LLVM's gcn-dpp-combine folds a DPP move into its users if it can fold
// into all of them. It gets some wrong, and later passes take the result for commutative. This runs
// before it, and leaves it the moves that are safe.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

enum MoveOperand : uint8_t { Result, Old, Moved };

/// The steps of scans and reductions. Other users may get a form that the GPU lacks, or a wrong
/// value: a tuple loses the word, and a 24-bit multiply by 1 is taken for a copy.
// clang-format off
constexpr unsigned SafeUsers[] = {
  V_ADD_U32_e64,  V_SUB_U32_e64,  V_SUBREV_U32_e64, V_ADD_CO_U32_e64, V_ADD3_U32_e64,
  V_AND_B32_e64,  V_OR_B32_e64,   V_XOR_B32_e64,    V_OR3_B32_e64,    V_CNDMASK_B32_e64,
  V_ADD_F32_e64,  V_SUB_F32_e64,  V_SUBREV_F32_e64, V_MUL_F32_e64,    V_FMA_F32_e64,
  V_MIN_I32_e64,  V_MIN_U32_e64,  V_MIN_F32_e64,    V_MINIMUM_F32_e64,
  V_MAX_I32_e64,  V_MAX_U32_e64,  V_MAX_F32_e64,    V_MAXIMUM_F32_e64,
  V_MIN3_I32_e64, V_MIN3_U32_e64, V_MIN3_F32_e64,
  V_MAX3_I32_e64, V_MAX3_U32_e64, V_MAX3_F32_e64,
  V_ADD_F16_e64,  V_MIN_F16_e64,  V_MAX_F16_e64,
  V_ADD_F16_fake16_e64, V_MIN_F16_fake16_e64, V_MAX_F16_fake16_e64,
};
// clang-format on

bool isSafeUse(const MachineOperand &Use, const Gpu &G) {
  const MachineInstr &User = *Use.getParent();
  if (Use.getSubReg() || !is_contained(SafeUsers, User.getOpcode()))
    return false;
  // On a reversed integer subtraction the hardware moves the other source.
  if (const bool IsFirst = Use.getOperandNo() == 1;
      User.getOpcode() == (IsFirst ? V_SUBREV_U32_e64 : V_SUB_U32_e64))
    return false;
  // LLVM overlooks that some GPUs need the second source in a VGPR. Any source may end up there.
  auto IsOutsideVgprs = [&](const MachineOperand &MO) {
    if (!MO.isReg())
      return User.getDesc().operands()[MO.getOperandNo()].RegClass >= 0;
    return MO.getReg().isPhysical() ||
           G.isScalar(*User.getMF()->getRegInfo().getRegClass(MO.getReg()));
  };
  const bool EndsWithMask = User.getOpcode() == V_CNDMASK_B32_e64;
  return G.has(HasDppSrc1Sgpr) ||
         none_of(drop_end(User.explicit_uses(), EndsWithMask), IsOutsideVgprs);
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

bool mend(MachineFunction &MF, const Gpu &G) {
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() != V_MOV_B32_dpp && MI.getOpcode() != V_MOV_B64_DPP_PSEUDO)
        continue;
      Changed = true;
      if (hasFoldableSource(MI, MRI) ||
          !all_of(MRI.use_nodbg_operands(regAt(MI, Result)),
                  [&](const MachineOperand &Use) { return isSafeUse(Use, G); }))
        preventFolding(MI, MRI);
      else
        separateOldValue(MI, MRI);
    }
  return Changed;
}

using GuardDppPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardDppPass> Registration("wavesel-guard-dpp", "wavesel DPP guard");

} // namespace

Pass *wavesel::createGuardDppPass() { return new GuardDppPass; }
