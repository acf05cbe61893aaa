// Cheaper forms of integer arithmetic: narrow multiplies, multiply-adds, and 64-bit sums.

#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

enum class Narrow : uint8_t { No, Unsigned, Signed };

/// Both factors fit in 24 bits, so the full-rate multiplier gives the same low 32 bits.
Narrow narrowness(Selector &S, const MachineInstr &Product) {
  if (S.wanted(regAt(Product, 0)) <= 24)
    return Narrow::Unsigned;
  const Known X = S.Facts[regAt(Product, 1)];
  if (X.activeBits() > 24 && X.signedBits() > 24)
    return Narrow::No;
  const Known Y = S.Facts[regAt(Product, 2)];
  if (X.activeBits() <= 24 && Y.activeBits() <= 24)
    return Narrow::Unsigned;
  return X.signedBits() <= 24 && Y.signedBits() <= 24 ? Narrow::Signed : Narrow::No;
}

bool multiply24(Selector &S, MachineInstr &MI) {
  const Narrow N = narrowness(S, MI);
  if (N != Narrow::No)
    S.emit(N == Narrow::Unsigned ? V_MUL_U32_U24_e64 : V_MUL_I32_I24_e64, regAt(MI, 0),
           {S.source(S.unextended(regAt(MI, 2), 24)), S.source(S.unextended(regAt(MI, 1), 24))});
  return N != Narrow::No;
}

unsigned wideMad(const Selector &S, bool Signed) {
  return S.G.find(Signed ? G_AMDGPU_MAD_I64_I32 : G_AMDGPU_MAD_U64_U32, B64)->Vector.Opcode;
}

bool multiplyAdd(Selector &S, Register Result, Register X, Register Addend) {
  const MachineInstr *Product = S.matchOnly(X, G_MUL);
  if (!Product || S.isScalar(X))
    return false;
  const Narrow N = narrowness(S, *Product);
  auto Factor = [&](unsigned I) {
    return S.source(S.unextended(sourceAt(*Product, I), N == Narrow::No ? 32 : 24));
  };
  const Source Srcs[] = {Factor(0), Factor(1), S.source(Addend)};
  if (N != Narrow::No) {
    const unsigned Opcode = N == Narrow::Unsigned ? V_MAD_U32_U24_e64 : V_MAD_I32_I24_e64;
    if (!S.fitsConstantBus(Opcode, Srcs))
      return false;
    S.emit(Opcode, Result, Srcs);
    return true;
  }
  if (S.G.has(IsGfx6))
    return false;
  // The wide multiply-add is no slower than the plain multiply; its high word is ignored.
  const unsigned Opcode = wideMad(S, false);
  if (!S.fitsConstantBus(Opcode, Srcs) || Srcs[2].Kind == Source::FrameSlot)
    return false;
  const Source Wide = Srcs[2].isConstant() && S.Forms[Opcode].Sources[2].isInline(Srcs[2].Value)
                          ? Srcs[2]
                          : S.sequence(S.bankOf(Addend), {Srcs[2], Source::undefined()});
  S.copy(Result, S.wordsOf(S.make(Opcode, {Srcs[0], Srcs[1], Wide}), 0));
  return true;
}

bool scalarShiftAdd(Selector &S, Register Result, Register X, Register Addend) {
  static constexpr uint16_t ByAmount[] = {S_LSHL1_ADD_U32, S_LSHL2_ADD_U32, S_LSHL3_ADD_U32,
                                          S_LSHL4_ADD_U32};
  const MachineInstr *Shift = S.matchOnly(X, G_SHL);
  const uint64_t Amount = Shift ? S.valueOf(regAt(*Shift, 2)).value_or(0) : 0;
  if (Amount < 1 || Amount > 4)
    return false;
  S.emit(ByAmount[Amount - 1], Result, {S.source(*Shift, 0), S.source(Addend)});
  return true;
}

/// Adding a boolean is adding with carry.
bool addBoolean(Selector &S, Register Result, Register X, Register Other) {
  const MachineInstr *Choice = S.matchOnly(X, G_SELECT);
  if (!Choice || !S.isMask(regAt(*Choice, 1)) || S.valueOf(regAt(*Choice, 3)) != 0U ||
      S.isScalar(Other))
    return false;
  const Source Step = S.source(*Choice, 1);
  if (!Step.is(1) && !Step.is(-1))
    return false;
  const MachineInstr *Sum = Step.is(1) ? S.matchOnly(Other, G_ADD) : nullptr;
  S.emit(Step.is(1) ? V_ADDC_U32_e64 : V_SUBB_U32_e64, Result,
         {Sum ? S.source(*Sum, 1) : S.source(Other), Sum ? S.source(*Sum, 0) : 0,
          S.source(*Choice, 0)});
  return true;
}

/// `(a + boolean) + b`.
bool addInnerBoolean(Selector &S, Register Result, Register X, Register Other) {
  const MachineInstr *Sum = S.matchOnly(X, G_ADD);
  for (unsigned Side = 1; Sum && Side <= 2; ++Side)
    if (const MachineInstr *Choice = S.matchOnly(regAt(*Sum, Side), G_SELECT);
        Choice && S.isMask(regAt(*Choice, 1)) && S.valueOf(regAt(*Choice, 2)) == 1U &&
        S.valueOf(regAt(*Choice, 3)) == 0U) {
      S.emit(V_ADDC_U32_e64, Result,
             {S.source(Other), S.source(regAt(*Sum, 3 - Side)), S.source(*Choice, 0)});
      return true;
    }
  return false;
}

/// The last limb of a uniform sum, whose carry nobody wants.
bool scalarAddBoolean(Selector &S, Register Result, Register X, Register Other) {
  const MachineInstr *Choice = S.matchOnly(X, G_SELECT);
  if (!Choice || S.valueOf(regAt(*Choice, 2)) != 1U || S.valueOf(regAt(*Choice, 3)) != 0U)
    return false;
  const MachineInstr *Sum = S.matchOnly(Other, G_ADD);
  const Source A = Sum ? S.source(*Sum, 0) : S.source(Other), B = Sum ? S.source(*Sum, 1) : 0;
  if (!testCondition(S, regAt(*Choice, 1)))
    S.emit(S_ADDC_U32, Result, {A, B});
  else // Subtracting -1 and the inverted condition adds the condition.
    S.emit(S_SUBB_U32, Result, {S.source(Other), -1});
  return true;
}

/// A word in a VGPR that has been extended with zeros: as a register pair it costs a move.
bool isLooseWord(Selector &S, Register R) {
  const MachineInstr *Merge = S.match(R, G_MERGE_VALUES);
  return Merge && !S.isScalar(R) && S.valueOf(regAt(*Merge, 2)) == 0U;
}

/// `a * b + x + y` on words. Adding the words first leaves their sum in a pair, with no move.
bool multiplyAddWords(Selector &S, Register Result, Register X, Register Y) {
  const MachineInstr *Sum = isLooseWord(S, Y) ? S.matchOnly(X, G_ADD) : nullptr;
  for (unsigned Side = 1; Sum && Side <= 2; ++Side) {
    const MachineInstr *Product = S.matchOnly(regAt(*Sum, Side), G_AMDGPU_MAD_U64_U32);
    const Register Other = regAt(*Sum, 3 - Side);
    if (!Product || S.valueOf(sourceAt(*Product, 2)) != 0U || !isLooseWord(S, Other))
      continue;
    const MachineInstr &Low = S.emit(V_ADD_CO_U32_e64, {}, {S.half(Other, 0), S.half(Y, 0)});
    const Source Carry = S.make(V_ADDC_U32_e64, {0, 0, S.of(regAt(Low, 1))});
    const Source Addend = S.sequence(Bank::Vector, {S.of(regAt(Low, 0)), Carry});
    S.emit(wideMad(S, false), Result, {S.source(*Product, 0), S.source(*Product, 1), Addend});
    return true;
  }
  return false;
}

/// Before gfx10 VGPRs are scarce, so a word's extension does not keep a zero in one of them.
Source addendOf(Selector &S, Register R) {
  if (S.G.has(HasGfx10Insts) || !isLooseWord(S, R))
    return S.source(R);
  const Source Lo = S.half(R, 0);
  if (!Lo.isIn(Bank::Vector))
    return S.source(R);
  if (Lo.Sub == Subregisters[1][1] && S.of(Lo.Reg).Bits == 64)
    return S.G.has(IsBeforeGfx8) ? S.make(V_LSHR_B64_e64, {S.of(Lo.Reg), 32})
                                 : S.make(V_LSHRREV_B64_e64, {32, S.of(Lo.Reg)});
  const Register Pair = S.newRegister(Bank::Vector, 64), Zero = S.inRegister(Bank::Scalar, 0, 32);
  const MachineInstrBuilder Sequence = S.raw(REG_SEQUENCE).addDef(Pair);
  Sequence.addUse(Lo.Reg, {}, Lo.Sub).addImm(Subregisters[1][0]);
  Sequence.addUse(Zero).addImm(Subregisters[1][1]);
  return S.of(Pair);
}

bool wideMultiplyAdd(Selector &S, Register Result, Register X, Register Addend) {
  for (Op O : {G_AMDGPU_MAD_U64_U32, G_AMDGPU_MAD_I64_I32})
    if (const MachineInstr *Product = S.matchOnly(X, O);
        Product && !S.isScalar(X) && S.valueOf(sourceAt(*Product, 2)) == 0U) {
      S.emit(wideMad(S, O == G_AMDGPU_MAD_I64_I32), Result,
             {S.source(*Product, 0), S.source(*Product, 1), addendOf(S, Addend)});
      return true;
    }
  return false;
}

/// A base plus an extended, scaled index. One multiply-add replaces the extension, the 64-bit
/// shift and the two additions.
bool indexedAddress(Selector &S, Register Result, Register X, Register Base) {
  const MachineInstr *Shift = S.match(X, G_SHL);
  const uint64_t Amount = Shift ? S.valueOf(regAt(*Shift, 2)).value_or(64) : 0;
  // Without a scale, only the extension of a sign costs enough.
  const MachineInstr *Merge = Shift ? nullptr : S.match(X, G_MERGE_VALUES);
  if (Amount > 30 || S.isScalar(X) || !(Shift || (Merge && S.match(regAt(*Merge, 2), G_ASHR))))
    return false;
  const Register Index = Shift ? regAt(*Shift, 1) : X;
  const Known K = S.Facts[Index];
  if (K.activeBits() > 32 && K.signedBits() > 32)
    return false;
  const unsigned Opcode = wideMad(S, K.activeBits() > 32);
  const Source Srcs[] = {S.half(Index, 0), 1 << Amount, S.source(Base)};
  if (!S.fitsConstantBus(Opcode, Srcs))
    return false;
  S.emit(Opcode, Result, Srcs);
  return true;
}

bool shiftAdd64(Selector &S, Register Result, Register X, Register Addend) {
  const MachineInstr *Shift = S.match(X, G_SHL);
  const uint64_t Amount = Shift ? S.valueOf(regAt(*Shift, 2)).value_or(64) : 64;
  if (Amount > 4 || (S.isScalar(X) && !S.matchOnly(X, G_SHL)))
    return false;
  S.emit(V_LSHL_ADD_U64_e64, Result, {S.source(*Shift, 0), Amount, S.source(Addend)});
  return true;
}

bool nativeAdd64(Selector &S, MachineInstr &MI) {
  if (isLooseWord(S, regAt(MI, 1)) && isLooseWord(S, regAt(MI, 2)))
    return false;
  S.emit(V_LSHL_ADD_U64_e64, regAt(MI, 0), {S.source(MI, 0), 0, S.source(MI, 1)});
  return true;
}

bool scalarAdd64(Selector &S, MachineInstr &MI) {
  // A long constant would first have to be put together.
  if (any_of(MI.uses(), [&](const MachineOperand &MO) {
        const std::optional<uint64_t> Value = S.valueOf(MO.getReg());
        return Value && !isInt<32>(int64_t(*Value));
      }))
    return false;
  S.emit(MI.getOpcode() == G_ADD ? S_ADD_U64 : S_SUB_U64, regAt(MI, 0),
         {S.source(MI, 0), S.source(MI, 1)});
  return true;
}

bool lowWordOnly(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  if (S.usedWords(Result) != 1)
    return false;
  const bool IsProduct = numResults(MI) == 2;
  if (IsProduct && S.valueOf(sourceAt(MI, 2)) != 0U)
    return false;
  const Row &R = *S.G.find(IsProduct ? unsigned(G_MUL) : MI.getOpcode(), B32);
  const Source Lo = S.make((S.isScalar(Result) ? R.Scalar : R.Vector).Opcode,
                           {S.half(sourceAt(MI, 0), 0), S.half(sourceAt(MI, 1), 0)});
  S.redefine(Result, {Lo, Source::undefined()});
  return true;
}

bool highWordOnly(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  if (S.usedWords(Result) != 2 || S.valueOf(sourceAt(MI, 2)) != 0U)
    return false;
  const Row &R = *S.G.find(MI.getOpcode() == G_AMDGPU_MAD_I64_I32 ? G_SMULH : G_UMULH, B32);
  const Source Hi =
      S.make((S.isScalar(Result) ? R.Scalar : R.Vector).Opcode, {S.source(MI, 0), S.source(MI, 1)});
  S.redefine(Result, {Source::undefined(), Hi});
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"mul-24",           G_MUL,  B32, Unit::Vector, multiply24},
  {"mul-add",          G_ADD,  B32, Unit::Vector, commuted<multiplyAdd>},
  {"add-boolean",      G_ADD,  B32, Unit::Vector, commuted<addBoolean>},
  {"add-boolean",      G_ADD,  B32, Unit::Vector, commuted<addInnerBoolean>},
  {"add-boolean",      G_ADD,  B32, Unit::Scalar, commuted<scalarAddBoolean>},
  {"scalar-shift-add", G_ADD,  B32, Unit::Scalar, commuted<scalarShiftAdd>, HasGfx9Insts},
  {"low-word-only",    G_ADD,  B64, Unit::Either, lowWordOnly},
  {"low-word-only",    G_SUB,  B64, Unit::Either, lowWordOnly},
  {"low-word-only",    G_AMDGPU_MAD_U64_U32, B64, Unit::Either, lowWordOnly},
  {"low-word-only",    G_AMDGPU_MAD_I64_I32, B64, Unit::Either, lowWordOnly},
  {"high-word-only",   G_AMDGPU_MAD_U64_U32, B64, Unit::Either, highWordOnly},
  {"high-word-only",   G_AMDGPU_MAD_I64_I32, B64, Unit::Either, highWordOnly},
  {"scalar-add-64",    G_ADD,  B64, Unit::Scalar, scalarAdd64, HasGfx12Insts},
  {"scalar-add-64",    G_SUB,  B64, Unit::Scalar, scalarAdd64, HasGfx12Insts},
  {"mul-add-words",    G_ADD,  B64, Unit::Vector, commuted<multiplyAddWords>},
  {"wide-mul-add",     G_ADD,  B64, Unit::Vector, commuted<wideMultiplyAdd>},
  {"indexed-address",  G_ADD,  B64, Unit::Vector, commuted<indexedAddress>, HasCiInsts},
  {"shift-add-64",     G_ADD,  B64, Unit::Vector, commuted<shiftAdd64>, HasLshlAddU64Inst},
  {"native-add-64",    G_ADD,  B64, Unit::Vector, nativeAdd64, HasLshlAddU64Inst},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::integerFolds() { return Table; }
