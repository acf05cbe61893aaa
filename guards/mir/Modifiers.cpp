// The wavesel-guard-modifiers pass. LLVM folds a clamp, or a product with 0.5, 2 or 4, into the
// instruction that made its source, whatever format that computes in. Packed conversions even
// ignore such modifiers. A clamp also passes through copies, and then changes the value for its
// other users. LLVM leaves an instruction alone that may raise an exception.

#include "gisel/target/Encodings.h"
#include "gisel/target/FloatMode.h"
#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

using namespace wavesel;
using enum OpcodeFact;

namespace {

enum Operands : uint8_t { Left = 2, Right = 4, Clamp = 5 };

// clang-format off
constexpr struct Format {
  OpcodeFact Given;
  Opcode Maximum, Product = PHI, Sum = PHI;
  uint64_t Two = 0;
} Formats[] = {
  {GivesFloat,  V_MAX_F32_e64,        V_MUL_F32_e64,        V_ADD_F32_e64,        0x4000'0000},
  {GivesHalf,   V_MAX_F16_e64,        V_MUL_F16_e64,        V_ADD_F16_e64,        0x4000},
  {GivesHalf,   V_MAX_F16_t16_e64,    V_MUL_F16_t16_e64,    V_ADD_F16_t16_e64,    0x4000},
  {GivesHalf,   V_MAX_F16_fake16_e64, V_MUL_F16_fake16_e64, V_ADD_F16_fake16_e64, 0x4000},
  {GivesDouble, V_MAX_F64_e64,        V_MUL_F64_e64,        V_ADD_F64_e64,        0x4000'0000'0000'0000},
  {GivesDouble, V_MAX_NUM_F64_e64,    V_MUL_F64_pseudo_e64, V_ADD_F64_pseudo_e64, 0x4000'0000'0000'0000},
  {GivesHalves, V_PK_MAX_F16},
};
// clang-format on

/// Later passes may yet look through a move or a tuple, but no load becomes arithmetic.
bool mayHaveOtherFormat(const MachineOperand &Source, const Format &Wanted,
                        const MachineRegisterInfo &MRI) {
  if (!Source.isReg())
    return false;
  const Register Origin = MRI.getTargetRegisterInfo()->lookThruCopyLike(Source.getReg(), &MRI);
  const MachineInstr *Def = Origin.isVirtual() ? MRI.getVRegDef(Origin) : nullptr;
  return Def && !Def->mayLoad() && !opcodeHas(Def->getOpcode(), Wanted.Given);
}

/// A copy that reads EXEC stays, and what it copies may yet get more users.
bool copiesSharedValue(const MachineOperand &Source, const MachineRegisterInfo &MRI) {
  if (!Source.isReg() || !Source.getReg().isVirtual())
    return false;
  const MachineInstr *Copy = MRI.getVRegDef(Source.getReg());
  if (!Copy || !Copy->isCopy() || !regAt(*Copy, 1).isVirtual())
    return false;
  return Copy->getNumImplicitOperands() || !MRI.hasOneNonDBGUser(regAt(*Copy, 1)) ||
         copiesSharedValue(Copy->getOperand(1), MRI);
}

void guard(MachineInstr &MI, const Format &F, const Gpu &G, bool Scales) {
  MachineOperand &A = MI.getOperand(Left), &B = MI.getOperand(Right);
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  const bool IsTwice = A.isReg() && B.isReg() && A.getReg() == B.getReg();
  const bool IsSum = MI.getOpcode() == F.Sum;
  const bool IsModifier = MI.getOpcode() == F.Maximum
                              ? MI.getOperand(Clamp).getImm()
                              : Scales && (IsSum ? IsTwice : A.isImm() || B.isImm());
  if (!IsModifier || !(mayHaveOtherFormat(A, F, MRI) || mayHaveOtherFormat(B, F, MRI) ||
                       (MI.getOpcode() == F.Maximum && copiesSharedValue(A, MRI))))
    return;
  MI.clearFlag(MachineInstr::NoFPExcept);
  // Of a sum, LLVM does not even ask that.
  if (IsSum && A.getSubReg() == B.getSubReg() &&
      MI.getOperand(Left - 1).getImm() == MI.getOperand(Right - 1).getImm()) {
    MI.setDesc(G.TII.get(F.Product));
    MI.getOperand(Right - 1).setImm(0);
    B.ChangeToImmediate(F.Two);
  }
}

bool mend(MachineFunction &MF, const Gpu &G) {
  const bool Scales = !FloatMode(MF.getFunction(), G).IEEE;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.getDesc().mayRaiseFPException())
        for (const Format &F : Formats)
          if (is_contained({F.Maximum, F.Product, F.Sum}, MI.getOpcode()))
            guard(MI, F, G, Scales);
  return true;
}

using GuardModifiersPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardModifiersPass> Registration("wavesel-guard-modifiers",
                                              "wavesel output modifier guard");

} // namespace

Pass *wavesel::createGuardModifiersPass() { return new GuardModifiersPass; }
