// The copies that keep each lane's last value for use after a divergent loop.

#include "selector/SavedValues.h"

using namespace wavesel;

namespace {

/// Whether part of \p R comes from an SGPR by moves, or by steps such as a fixed shift that a user
/// could take over.
bool mayFoldToScalar(const Selector &S, Register R) {
  constexpr size_t MostSteps = 64;
  SmallVector<Register> Seen{R};
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    if (Next == MostSteps || S.isScalar(Seen[Next]))
      return true;
    const MachineInstr *Def = S.MRI.getVRegDef(Seen[Next]);
    if (!Def || Def->mayLoad())
      continue;
    SmallVector<Register> Inputs;
    for (const MachineOperand &Use : Def->all_uses())
      if (Use.getReg().isVirtual())
        if (const MachineInstr *From = S.MRI.getVRegDef(Use.getReg());
            From && !From->isMoveImmediate() && !is_contained(Inputs, Use.getReg()))
          Inputs.push_back(Use.getReg());
    if (Inputs.size() == 1 || Def->isRegSequence())
      append_range(Seen, Inputs);
  }
  return false;
}

/// The second read of EXEC keeps the allocator from repeating the move elsewhere.
void pin(Selector &S, unsigned Opcode, Register To, Source From) {
  S.emit(Opcode, To, From)
      .addOperand(MachineOperand::CreateReg(Phys::EXEC, /*isDef=*/false, /*isImp=*/true));
}

} // namespace

void wavesel::pinSavedValues(Selector &S) {
  for (MachineInstr *Copy : S.SavedValues) {
    const Register To = regAt(*Copy, 0);
    Source From = S.of(regAt(*Copy, 1));
    From.Sub = Copy->getOperand(1).getSubReg();
    From.Bits = S.of(To).Bits;
    if (From.InAgprs || !mayFoldToScalar(S, From.Reg))
      continue;
    S.startOn(*Copy);
    if (From.Bits <= 32) {
      pin(S, From.Bits == 16 ? V_MOV_B16_t16_e64 : V_MOV_B32_e32, To, From);
    } else {
      SmallVector<Source, 4> Words;
      for (const unsigned I : seq(From.Bits / 32U)) {
        Words.push_back(S.of(S.newRegister(Bank::Vector, 32)));
        pin(S, V_MOV_B32_e32, Words.back().Reg, S.wordsOf(From, I));
      }
      S.sequence(To, Words);
    }
    Copy->eraseFromParent();
  }
}
