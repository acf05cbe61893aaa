// Matrix multiply-adds. regbank has chosen the accumulator's register file.

#include "selector/rules/Matrix.h"

#include "gisel/target/Matrix.h"
#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

bool isZeros(Selector &S, Register R) {
  const MachineInstr *Built = S.match(R, G_BUILD_VECTOR);
  return Built && all_of(Built->uses(), [&](const MachineOperand &Word) {
           return S.valueOf(Word.getReg()) == 0U || isUndef(S.MRI, Word.getReg());
         });
}

bool matrix(Selector &S, MachineInstr &MI) {
  const Matrix &M = matrixFormOf(MI, S.MRI);
  const Register Result = resultOf(MI), Addend = accumulatorOf(MI).getReg();
  const bool InAgprs = S.of(Result).InAgprs;
  SmallVector<Source, 5> Srcs;
  SmallVector<int64_t, 4> Imms;
  for (const MachineOperand &MO : sourcesOf(MI))
    MO.isReg() ? Srcs.push_back(S.source(MO.getReg())) : Imms.push_back(MO.getImm());

  // Zeros need no registers, in the form whose result has its own.
  const uint16_t *Opcodes = M.opcodes(S.G, InAgprs);
  const bool TakesConstant =
      M.mayUseAgprs() ? !S.G.has(HasMfmaInlineLiteralBug) : S.G.has(HasGfx12Insts);
  const bool IsFresh = Opcodes[1] && TakesConstant && isZeros(S, Addend);
  const unsigned Opcode = Opcodes[IsFresh || !Opcodes[0]];
  Srcs[2] =
      IsFresh ? 0 : S.inBank(InAgprs ? Bank::Accumulator : Bank::Vector, Srcs[2], Srcs[2].Bits);

  const Layout &L = S.Forms[Opcode];
  if (M.Family == Matrix::SparseMfma) {
    std::swap(Srcs[2], Srcs[3]);
  } else if (M.Family == Matrix::ScaledMfma) {
    // Which byte of each scale counts is given as op_sel bits.
    Imms[2] = (Imms[2] & 3) * LowFromHigh;
    Imms[3] = (Imms[3] & 3) * LowFromHigh;
    Srcs.truncate(L.Sources.size());
  } else if (!M.mayUseAgprs() && Imms.size() == 3) {
    // An integer factor's negate bit says that it is signed. Sparse forms have an index key first.
    for (unsigned I : {0, 1})
      Srcs[I].Mods = Imms[I] ? Neg : 0;
    const int64_t Clamp = Imms[2];
    Imms = {Clamp};
    if (M.Family == Matrix::SparseWmma && count(L.Roles, Layout::Immediate) == 3)
      Imms = {0, Clamp};
  } else if (!M.mayUseAgprs() && !Imms.empty()) {
    Srcs[2].Mods = Imms.pop_back_val() ? LowFromHigh : 0;
  }
  S.emit(Opcode, Result, Srcs, Imms);
  return true;
}

constexpr Rule Table[] = {{"mfma", AnyMatrix, Any, Unit::Either, matrix, HasMaiInsts},
                          {"wmma", AnyMatrix, Any, Unit::Either, matrix, HasGfx11Insts}};

} // namespace

/// LLVM would merge equal moves, and then copy one zero from tuple to tuple: through more registers
/// than the accumulators have, and on gfx908 through VGPRs. An idle operand makes each move unique.
bool wavesel::clearAccumulator(Selector &S, Register To, Register From) {
  const unsigned Bits = S.of(To).Bits;
  if (S.isScalar(To) || Bits < 128 || !isZeros(S, From))
    return false;
  const bool InAgprs = S.of(To).InAgprs, InPairs = !InAgprs && S.G.has(HasGfx90aInsts);
  const unsigned Step = InPairs ? 64 : 32;
  const unsigned Move = InAgprs   ? V_ACCVGPR_WRITE_B32_e64
                        : InPairs ? V_MOV_B64_PSEUDO
                                  : V_MOV_B32_e32;
  SmallVector<Source, 32> Pieces;
  for (unsigned At = 0; At < Bits; At += Step) {
    const Register Idle = S.newRegister(Bank::Vector, 32), Zero = S.newRegister(S.bankOf(To), Step);
    S.copy(Idle, Source::undefined());
    S.raw(Move).addDef(Zero).addImm(0).addUse(Idle, RegState::Implicit);
    Pieces.push_back(S.of(Zero));
  }
  S.sequence(To, Pieces);
  return true;
}

ArrayRef<Rule> wavesel::matrixRules() { return Table; }
