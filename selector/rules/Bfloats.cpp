// Arithmetic on bfloats, which the legalizer names by its place in the table of forms.

#include "gisel/target/Bfloats.h"
#include "gisel/StandIns.h"
#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

bool compute(Selector &S, MachineInstr &MI) {
  const BfloatForm &Form = BfloatForms[immediateAt(MI, 0)];
  const unsigned Opcode = S.G.halfForm(Form.Instruction);
  SmallVector<Source, 3> Srcs;
  for (const MachineOperand &MO : sourcesOf(MI).drop_front()) {
    Source In = S.source(MO.getReg());
    // LLVM may fold it out of its register, and prints all 32 bits of a bfloat's literal.
    if (In.isConstant() && S.sizeOf(MO.getReg()) == 16)
      In.Value = uint16_t(In.Value);
    Srcs.push_back(!In.isRegister()           ? S.inBank(Bank::Scalar, In, 32)
                   : S.Forms[Opcode].IsPacked ? S.packedSource(MO.getReg())
                                              : In);
  }
  if (Form.Operation == G_FSUB)
    Srcs[1].Mods ^= Neg | NegHi;
  S.emit(Opcode, resultOf(MI), Srcs);
  return true;
}

constexpr Rule Table[] = {rule("bfloats", intrinsicOp(BfloatArithmetic), compute)};

} // namespace

ArrayRef<Rule> wavesel::bfloatRules() { return Table; }
