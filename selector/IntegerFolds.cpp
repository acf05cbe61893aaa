// Cheaper forms of integer arithmetic: narrow multiplies, multiply-adds, and 64-bit sums.

#include "selector/Rules.h"

using namespace wavesel;

namespace {

enum class Narrow : uint8_t { No, Unsigned, Signed };

/// Both factors fit in 24 bits, so the full-rate multiplier gives the same low 32 bits.
Narrow narrowness(Selector &S, const MachineInstr &Product) {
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
           {S.source(MI, 1), S.source(MI, 0)});
  return N != Narrow::No;
}

unsigned wideMad(const Selector &S, bool Signed) {
  return S.G.find(Signed ? G_AMDGPU_MAD_I64_I32 : G_AMDGPU_MAD_U64_U32, B64)->Vector.Opcode;
}

bool multiplyAdd(Selector &S, Register Result, Register X, Register Addend) {
  const MachineInstr *Product = S.matchOnly(X, G_MUL);
  if (!Product || S.isScalar(X))
    return false;
  const Source Srcs[] = {S.source(*Product, 0), S.source(*Product, 1), S.source(Addend)};
  if (const Narrow N = narrowness(S, *Product); N != Narrow::No) {
    const unsigned Opcode = N == Narrow::Unsigned ? V_MAD_U32_U24_e64 : V_MAD_I32_I24_e64;
    if (!S.fitsConstantBus(Opcode, Srcs))
      return false;
    S.emit(Opcode, Result, Srcs);
    return true;
  }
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
  S.emit(Step.is(1) ? V_ADDC_U32_e64 : V_SUBB_U32_e64, Result,
         {S.source(Other), 0, S.source(*Choice, 0)});
  return true;
}

bool wideMultiplyAdd(Selector &S, Register Result, Register X, Register Addend) {
  for (Op O : {G_AMDGPU_MAD_U64_U32, G_AMDGPU_MAD_I64_I32})
    if (const MachineInstr *Product = S.matchOnly(X, O);
        Product && !S.isScalar(X) && S.valueOf(sourceAt(*Product, 2)) == 0U) {
      S.emit(wideMad(S, O == G_AMDGPU_MAD_I64_I32), Result,
             {S.source(*Product, 0), S.source(*Product, 1), S.source(Addend)});
      return true;
    }
  return false;
}

/// A base plus an extended, scaled index. One multiply-add replaces the extension, the 64-bit
/// shift and the two additions.
bool indexedAddress(Selector &S, Register Result, Register X, Register Base) {
  const MachineInstr *Shift = S.match(X, G_SHL);
  const uint64_t Amount = Shift ? S.valueOf(regAt(*Shift, 2)).value_or(64) : 64;
  if (Amount > 30 || S.isScalar(X))
    return false;
  const Register Index = regAt(*Shift, 1);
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
  if (Amount > 4 || S.isScalar(X))
    return false;
  S.emit(V_LSHL_ADD_U64_e64, Result, {S.source(*Shift, 0), Amount, S.source(Addend)});
  return true;
}

bool nativeAdd64(Selector &S, MachineInstr &MI) {
  S.emit(V_LSHL_ADD_U64_e64, regAt(MI, 0), {S.source(MI, 0), 0, S.source(MI, 1)});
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
  S.sequence(Result, {Lo, Source::undefined()});
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"mul-24",           G_MUL,  B32, Unit::Vector, multiply24},
  {"mul-add",          G_ADD,  B32, Unit::Vector, commuted<multiplyAdd>, HasGfx9Insts},
  {"add-boolean",      G_ADD,  B32, Unit::Vector, commuted<addBoolean>},
  {"scalar-shift-add", G_ADD,  B32, Unit::Scalar, commuted<scalarShiftAdd>, HasGfx9Insts},
  {"low-word-only",    G_ADD,  B64, Unit::Either, lowWordOnly},
  {"low-word-only",    G_SUB,  B64, Unit::Either, lowWordOnly},
  {"low-word-only",    G_AMDGPU_MAD_U64_U32, B64, Unit::Either, lowWordOnly},
  {"low-word-only",    G_AMDGPU_MAD_I64_I32, B64, Unit::Either, lowWordOnly},
  {"wide-mul-add",     G_ADD,  B64, Unit::Vector, commuted<wideMultiplyAdd>},
  {"indexed-address",  G_ADD,  B64, Unit::Vector, commuted<indexedAddress>, HasCiInsts},
  {"shift-add-64",     G_ADD,  B64, Unit::Vector, commuted<shiftAdd64>, HasLshlAddU64Inst},
  {"native-add-64",    G_ADD,  B64, Unit::Vector, nativeAdd64, HasLshlAddU64Inst},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::integerFolds() { return Table; }
