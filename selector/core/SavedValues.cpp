// The copies that keep each lane's last value for use after a divergent loop.

#include "selector/core/SavedValues.h"

#include "llvm/ADT/SetVector.h"

using namespace wavesel;

namespace {

/// Whether LLVM could compute \p R after the loop from a scalar that changes in it. It sinks what
/// reads no such scalar itself, and then folds copies and fields of scalars into their users.
bool mayFoldToScalar(const Selector &S, Register R) {
  constexpr size_t MostSteps = 64;
  auto Changes = [&](Register Value) {
    const MachineInstr *Def = Value.isVirtual() ? S.MRI.getVRegDef(Value) : nullptr;
    return Def && !(Def->isMoveImmediate() && Def->getOperand(1).isImm()) &&
           S.Flow.loopOf(*Def->getParent());
  };
  if (!Changes(R))
    return false;
  if (S.isScalar(R))
    return true;
  SmallSetVector<Register, 8> Seen;
  Seen.insert(R);
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    if (Next == MostSteps)
      return true;
    const MachineInstr &Def = *S.MRI.getVRegDef(Seen[Next]);
    if (Def.mayLoad() || (Def.isPHI() && Def.getNumOperands() > 3))
      continue;
    SmallVector<Register> Vectors;
    bool ReadsScalar = false;
    for (const MachineOperand &Use : Def.all_uses())
      if (Changes(Use.getReg()))
        S.isScalar(Use.getReg()) ? void(ReadsScalar = true) : Vectors.push_back(Use.getReg());
    if (!ReadsScalar)
      Seen.insert_range(Vectors);
    else if (Vectors.empty())
      return true;
  }
  return false;
}

/// LLVM overlooks a move's own read of EXEC, but neither sinks nor repeats one that reads a half.
void pin(Selector &S, unsigned Opcode, Register To, Source From) {
  S.emit(Opcode, To, From)
      .addOperand(MachineOperand::CreateReg(Phys::EXEC_LO, /*isDef=*/false, /*isImp=*/true));
}

} // namespace

void wavesel::pinSavedValues(Selector &S) {
  // A later trip may write the source in the lanes that have left.
  const bool HasStrictModes =
      !S.SavedValues.empty() && any_of(S.MRI.getMF(), [](const MachineBasicBlock &MBB) {
        return any_of(MBB, [](const MachineInstr &MI) {
          return is_contained({STRICT_WWM, STRICT_WQM, V_SET_INACTIVE_B32, LDS_PARAM_LOAD,
                               LDS_DIRECT_LOAD, DS_PARAM_LOAD, DS_DIRECT_LOAD},
                              MI.getOpcode());
        });
      });
  for (MachineInstr *Copy : S.SavedValues) {
    const Register To = regAt(*Copy, 0);
    Source From = S.of(regAt(*Copy, 1));
    From.Sub = Copy->getOperand(1).getSubReg();
    From.Bits = S.of(To).Bits;
    if (!HasStrictModes && (From.InAgprs || !mayFoldToScalar(S, From.Reg)))
      continue;
    const unsigned Move = From.InAgprs ? V_ACCVGPR_READ_B32_e64 : V_MOV_B32_e32;
    S.startOn(*Copy);
    if (From.Bits <= 32) {
      pin(S, From.Bits == 16 ? V_MOV_B16_t16_e64 : Move, To, From);
    } else {
      SmallVector<Source, 4> Words;
      for (const unsigned I : seq(From.Bits / 32U)) {
        Words.push_back(S.of(S.newRegister(Bank::Vector, 32)));
        pin(S, Move, Words.back().Reg, S.wordsOf(From, I));
      }
      S.sequence(To, Words);
    }
    Copy->eraseFromParent();
  }
}
