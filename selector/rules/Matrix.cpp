// Matrix multiply-adds. regbank has chosen the accumulator's register file.

#include "selector/rules/Matrix.h"

#include "gisel/target/InlineConstants.h"
#include "gisel/target/Matrix.h"
#include "selector/core/Rules.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace wavesel;

namespace {

bool isZeros(Selector &S, Register R) {
  const MachineInstr *Built = S.match(R, G_BUILD_VECTOR);
  return Built && all_of(Built->uses(), [&](const MachineOperand &Word) {
           return S.valueOf(Word.getReg()) == 0U || isUndef(S.MRI, Word.getReg());
         });
}

bool hasWordSums(const Slot &Sums) {
  using namespace OperandType;
  return is_contained({InlineInt32, InlineFloat32, IntegerSums, FloatSums}, Sums.Type);
}

/// The inline constant that every element of \p R is.
std::optional<Source> constantSums(Selector &S, Register R, const Slot &Sums) {
  if (isZeros(S, R))
    return 0;
  const MachineInstr *Built = S.match(R, G_BUILD_VECTOR);
  const std::optional<uint64_t> Word = Built ? S.valueOf(partAt(*Built, 0)) : std::nullopt;
  if (!Word || !all_of(Built->uses(), [&](auto &Each) { return S.valueOf(Each.getReg()) == Word; }))
    return std::nullopt;
  if (Sums.Type == OperandType::HalfSums && *Word >> 16 == (*Word & 0xffff) &&
      isInlineFloat(*Word, 16, /*HasInverseTwoPi=*/false))
    return *Word >> 16;
  return hasWordSums(Sums) && Sums.isInline(int32_t(*Word)) ? std::optional(Source(int32_t(*Word)))
                                                            : std::nullopt;
}

/// The words that \p Change was applied to, if it made each of \p Words as elements of type \p Ty.
bool undoSign(Selector &S, SmallVectorImpl<Register> &Words, Op Change, LLT Ty) {
  SmallVector<Register, 8> Before;
  for (Register Word : Words) {
    if (const MachineInstr *Cast = S.match(Word, G_BITCAST))
      Word = inputOf(*Cast);
    const MachineInstr *Def = S.match(Word, Change);
    if (!Def || S.MRI.getType(Word) != Ty)
      return false;
    Before.push_back(inputOf(*Def));
  }
  Words.assign(Before);
  return true;
}

/// A tuple with a change of all its signs as a modifier. Only sums have an absolute value.
Source signedTuple(Selector &S, Register R, LLT Ty, bool AreSums) {
  const MachineInstr *Built = S.match(R, G_BUILD_VECTOR);
  SmallVector<Register, 8> Words;
  for (unsigned I = 1; Built && I < Built->getNumOperands(); ++I)
    Words.push_back(regAt(*Built, I));
  unsigned Mods = Built && undoSign(S, Words, G_FNEG, Ty) ? AreSums ? Neg : Neg | NegHi : 0;
  Mods |= Built && AreSums && undoSign(S, Words, G_FABS, Ty) ? Abs : 0;
  if (!Mods)
    return S.source(R);
  return S.sequence(Bank::Vector, map_to_vector(Words, [&](Register W) { return S.source(W); }))
      .toggled(Mods);
}

bool matrix(Selector &S, MachineInstr &MI) {
  const Matrix &M = matrixFormOf(MI, S.MRI);
  const Register Result = resultOf(MI), Addend = accumulatorOf(MI).getReg();
  const bool InAgprs = S.of(Result).InAgprs;
  SmallVector<Source, 5> Srcs;
  SmallVector<int64_t, 4> Imms;
  for (const MachineOperand &MO : sourcesOf(MI))
    MO.isReg() ? Srcs.push_back(S.source(MO.getReg())) : Imms.push_back(MO.getImm());

  // A constant needs no registers, in the form whose result has its own.
  const uint16_t *Opcodes = M.opcodes(S.G, InAgprs);
  const bool TakesConstant =
      M.mayUseAgprs() ? !S.G.has(HasMfmaInlineLiteralBug) : S.G.has(HasGfx12Insts);
  const std::optional<Source> Fixed = Opcodes[1] && TakesConstant
                                          ? constantSums(S, Addend, S.Forms[Opcodes[1]].Sources[2])
                                          : std::nullopt;
  const unsigned Opcode = Opcodes[Fixed || !Opcodes[0]];
  const Layout &L = S.Forms[Opcode];
  // Integer products use the negate bits for another purpose.
  if (!M.mayUseAgprs() && S.G.has(HasGfx12Insts) && Imms.size() < 3) {
    for (const unsigned I : {0, 1})
      if (L.Sources[I].HasModifiers)
        Srcs[I] = signedTuple(S, sourceAt(MI, I), V2S16, /*AreSums=*/false);
    const Slot &Sums = S.Forms[Opcodes[1] ? Opcodes[1] : Opcode].Sources[2];
    if (M.Family == Matrix::Wmma && (hasWordSums(Sums) || Sums.Type == OperandType::HalfSums))
      Srcs[2] = signedTuple(S, Addend, hasWordSums(Sums) ? S32 : V2S16, /*AreSums=*/true);
  }
  Srcs[2] =
      Fixed ? *Fixed : S.inBank(InAgprs ? Bank::Accumulator : Bank::Vector, Srcs[2], Srcs[2].Bits);

  if (M.Family == Matrix::SparseMfma) {
    std::swap(Srcs[2], Srcs[3]);
  } else if (M.Family == Matrix::ScaledMfma) {
    // Which byte of each scale counts is given as op_sel bits. A form without scales has none.
    const bool HasScales = L.Sources.size() == Srcs.size();
    for (const unsigned I : {2, 3})
      Imms[I] = HasScales ? (Imms[I] & 3) * LowFromHigh : 0;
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
    Srcs[2].Mods |= Imms.pop_back_val() ? LowFromHigh : 0;
  }
  S.emit(Opcode, Result, Srcs, Imms);
  return true;
}

bool wideMatrix(Selector &S, MachineInstr &MI) {
  const Matrix &M = matrixFormOf(MI, S.MRI);
  const StringRef Roles = M.Roles;
  const Register Result = resultOf(MI), Addend = accumulatorOf(MI).getReg();
  // A constant, or sums of another size, take the form whose result has its own registers.
  const uint16_t *Opcodes = M.opcodes(S.G, false);
  const bool IsZero = Opcodes[1] && isZeros(S, Addend);
  const unsigned Opcode = Opcodes[IsZero || S.sizeOf(Addend) != S.sizeOf(Result)];

  SmallVector<Source, 5> Srcs;
  unsigned Sign = 0;
  for (const auto [Role, MO] : zip_equal(Roles, sourcesOf(MI))) {
    if (Role == 'c') {
      Sign = MO.getImm() & (Neg | Abs);
    } else if ((Role == 'a' || Role == 'b') && MO.getImm()) {
      Sign = Neg; // An integer factor's says that it is signed.
    } else if (MO.isReg()) {
      const Source In = Role == 'C' && IsZero
                            ? Source(0)
                            : S.inBank(Bank::Vector, S.source(MO.getReg()), S.sizeOf(MO.getReg()));
      Srcs.push_back(In.toggled(std::exchange(Sign, 0)));
    }
  }
  // A sparse product's first immediate picks a part of the index.
  SmallVector<int64_t, 8> Imms(Roles.count('I'));
  for (const auto &[Wanted, Bits] : {std::pair('f', 7), {'p', 1}, {'q', 3}, {'r', 1}, {'k', 1}})
    for (const auto [Role, MO] : zip(Roles, sourcesOf(MI)))
      if (Role == Wanted)
        Imms.push_back(MO.getImm() & Bits);
  S.emit(Opcode, Result, Srcs, Imms);
  return true;
}

constexpr Rule Table[] = {{"wide-wmma", AnyMatrix, Any, Unit::Either, wideMatrix, HasGfx1250Insts},
                          {"mfma", AnyMatrix, Any, Unit::Either, matrix, HasMaiInsts},
                          {"wmma", AnyMatrix, Any, Unit::Either, matrix, HasRdna3Units}};

} // namespace

/// LLVM would merge equal moves, and then copy one zero from tuple to tuple: through more registers
/// than the accumulators have, and on gfx908 through VGPRs. An idle operand makes each move unique.
bool wavesel::clearAccumulator(Selector &S, Register To, Register From) {
  const unsigned Bits = S.of(To).Bits;
  if (S.isScalar(To) || Bits < 128 || !isZeros(S, From))
    return false;
  const bool InAgprs = S.of(To).InAgprs, InPairs = !InAgprs && S.G.has(HasVgprAlign2);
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
