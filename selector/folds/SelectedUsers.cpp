// Folds that rewrite the root's users, which have been selected already.

#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

/// Users that count or search the active lanes move up to the ballot, and read EXEC there.
bool readExecInPlace(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  // Two readers might land in different modes.
  if (S.valueOf(sourceAt(MI, 0)) != 1U || (!S.MRI.hasOneNonDBGUse(Result) && S.changesLanes()))
    return false;
  const unsigned Readers[] = {S.G.byWave(S_FF1_I32_B32, S_FF1_I32_B64),
                              S.G.byWave(S_BCNT1_I32_B32, S_BCNT1_I32_B64)};
  for (MachineOperand &Use : make_early_inc_range(S.MRI.use_nodbg_operands(Result)))
    if (MachineInstr &User = *Use.getParent();
        is_contained(Readers, User.getOpcode()) && User.allImplicitDefsAreDead()) {
      Use.setReg(S.G.exec());
      S.insert(*User.removeFromParent());
    }
  if (!S.MRI.use_nodbg_empty(Result))
    return false;
  dropDebugUses(S.MRI, Result);
  return true;
}

/// A narrow value extended to two words, whose upper one has just been selected.
bool scalarExtend64(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  const auto Sign = next_nodbg(MachineBasicBlock::iterator(MI), S.block().end());
  const Source Word = S.source(MI, 0);
  if (Sign == S.block().end() || Sign->getOpcode() != S_ASHR_I32 || !Sign->getOperand(1).isReg() ||
      regAt(*Sign, 1) != Result || !Sign->getOperand(2).isImm() ||
      Sign->getOperand(2).getImm() != 31 || !Sign->registerDefIsDead(Phys::SCC, nullptr) ||
      Word.Kind != Source::Scalar || Word.Sub != Subregisters[1][0])
    return false;
  const Source Both =
      S.make(S_BFE_I64, {S.wordsOf(S.of(Word.Reg), 0, 2), MI.getOperand(2).getImm() << 16});
  const Register High = regAt(*Sign, 0);
  Sign->eraseFromParent();
  S.copy(Result, S.wordsOf(Both, 0));
  S.copy(High, S.wordsOf(Both, 1));
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"exec-in-place",    AMDGCN(ballot), Any, Unit::Either, readExecInPlace},
  {"scalar-extend-64", G_SEXT_INREG,   B32, Unit::Scalar, scalarExtend64},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::selectedUserFolds() { return Table; }
