// Integer operations that take more than one instruction, or a choice of them.

#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

bool add64(Selector &S, MachineInstr &MI) {
  const Register Result = resultOf(MI), X = lhsOf(MI), Y = rhsOf(MI);
  const bool Adds = MI.getOpcode() == G_ADD;
  Source Lo, Hi;
  if (S.isScalar(Result)) {
    const Source XHi = S.half(X, 1), YHi = S.half(Y, 1);
    MachineInstr &Low = S.emit(Adds ? S_ADD_U32 : S_SUB_U32, {}, {S.half(X, 0), S.half(Y, 0)});
    Lo = S.of(resultOf(Selector::keepScc(Low)));
    Hi = S.make(Adds ? S_ADDC_U32 : S_SUBB_U32, {XHi, YHi});
  } else {
    const MachineInstr &Low =
        S.emit(Adds ? V_ADD_CO_U32_e64 : V_SUB_CO_U32_e64, {}, {S.half(X, 0), S.half(Y, 0)});
    Lo = S.of(resultOf(Low));
    MachineInstr &High = S.emit(Adds ? V_ADDC_U32_e64 : V_SUBB_U32_e64, {},
                                {S.half(X, 1), S.half(Y, 1), S.of(resultOf(Low, 1))});
    Hi = S.of(resultOf(High));
  }
  S.sequence(Result, {Lo, Hi});
  return true;
}

bool logic64(Selector &S, MachineInstr &MI) {
  const unsigned Opcode = S.G.find(MI.getOpcode(), B32)->Vector.Opcode;
  auto Half = [&](unsigned Word) {
    return S.make(Opcode, {S.half(lhsOf(MI), Word), S.half(rhsOf(MI), Word)});
  };
  S.sequence(resultOf(MI), {Half(0), Half(1)});
  return true;
}

/// Keeps the carry of \p Sum, the last step of \p MI, for those who want it.
void passCarry(Selector &S, const MachineInstr &MI, MachineInstr &Sum, bool Provides) {
  const bool IsKept = !S.MRI.use_nodbg_empty(resultOf(MI, 1));
  if (Provides || IsKept)
    Selector::keepScc(Sum);
  if (IsKept)
    defineFromScc(S, resultOf(MI, 1));
}

/// A carry passes from one word to the next in SCC if nothing comes between them.
bool scalarCarry(Selector &S, MachineInstr &MI) {
  const unsigned Opcode = MI.getOpcode();
  const bool Provides = S.CarryProvider == &MI;
  S.CarryProvider = nullptr;
  if (Opcode == G_UADDE || Opcode == G_USUBE) {
    const Register CarryIn = sourceAt(MI, 2);
    const MachineInstr *Def = defOf(S.MRI, CarryIn);
    const auto Above = prev_nodbg(MI.getIterator(), MI.getParent()->instr_begin());
    if (&*Above == Def &&
        is_contained({G_UADDO, G_UADDE, G_USUBO, G_USUBE, G_AMDGPU_MAD_U64_U32}, Def->getOpcode()))
      S.CarryProvider = Def;
    else
      setScc(S, CarryIn);
  }
  const unsigned Selected = Opcode == G_UADDO   ? S_ADD_U32
                            : Opcode == G_USUBO ? S_SUB_U32
                            : Opcode == G_UADDE ? S_ADDC_U32
                                                : S_SUBB_U32;
  passCarry(S, MI, S.emit(Selected, resultOf(MI), {S.source(MI, 0), S.source(MI, 1)}), Provides);
  return true;
}

bool scalarWideMultiply(Selector &S, MachineInstr &MI) {
  const Source X = S.source(MI, 0), Y = S.source(MI, 1);
  Source Lo = S.make(S_MUL_I32, {X, Y});
  Source Hi = S.make(MI.getOpcode() == G_AMDGPU_MAD_I64_I32 ? S_MUL_HI_I32 : S_MUL_HI_U32, {X, Y});
  if (const Register Addend = sourceAt(MI, 2); S.valueOf(Addend) != 0U) {
    Lo = S.of(resultOf(Selector::keepScc(S.emit(S_ADD_U32, {}, {Lo, S.half(Addend, 0)}))));
    MachineInstr &Sum = S.emit(S_ADDC_U32, {}, {Hi, S.half(Addend, 1)});
    Hi = S.of(resultOf(Sum));
    passCarry(S, MI, Sum, std::exchange(S.CarryProvider, nullptr) == &MI);
  }
  S.sequence(resultOf(MI), {Lo, Hi});
  return true;
}

bool absolute(Selector &S, MachineInstr &MI) {
  const Source X = S.source(MI, 0);
  S.emit(V_MAX_I32_e64, resultOf(MI), {S.make(S.G.find(G_SUB, B32)->Vector.Opcode, {0, X}), X});
  return true;
}

bool signExtend(Selector &S, MachineInstr &MI) {
  const Register Result = resultOf(MI);
  const Source X = S.source(MI, 0);
  const int64_t Bits = immediateAt(MI, 1);
  if (!S.isScalar(Result))
    S.emit(V_BFE_I32_e64, Result, {X, 0, Bits});
  else if (Bits == 8 || Bits == 16)
    S.emit(Bits == 8 ? S_SEXT_I32_I8 : S_SEXT_I32_I16, Result, X);
  else
    S.emit(S_BFE_I32, Result, {X, Bits << 16});
  return true;
}

bool count64(Selector &S, MachineInstr &MI) {
  const Register Result = resultOf(MI), X = inputOf(MI);
  if (S.sizeOf(X) != 64)
    return false;
  if (MI.getOpcode() == G_CTPOP) {
    S.emit(V_BCNT_U32_B32_e64, Result, {S.half(X, 1), S.make(V_BCNT_U32_B32_e64, S.half(X, 0))});
    return true;
  }
  // An empty word answers -1, which the `or` keeps and the minimum passes over.
  const bool Leading = MI.getOpcode() == G_AMDGPU_FFBH_U32;
  const unsigned Find = Leading ? V_FFBH_U32_e64 : V_FFBL_B32_e64;
  const Source Far = S.make(V_OR_B32_e64, {32, S.make(Find, S.half(X, !Leading))});
  S.emit(V_MIN_U32_e64, Result, {S.make(Find, S.half(X, Leading)), Far});
  return true;
}

/// Each source has a flag before it that says whether it is signed; that is its negate modifier.
bool mixedDot(Selector &S, MachineInstr &MI) {
  auto Factor = [&](unsigned Flag) {
    return S.source(MI, Flag + 1).toggled(immediateAt(MI, Flag));
  };
  S.emit(opOf(MI) == AMDGCN(sudot4) ? V_DOT4_I32_IU8 : V_DOT8_I32_IU4, resultOf(MI),
         {Factor(0), Factor(2), S.source(MI, 4)}, immediateAt(MI, 5));
  return true;
}

template <unsigned Opcode> bool signedDot(Selector &S, MachineInstr &MI) {
  S.emit(Opcode, resultOf(MI),
         {S.source(MI, 0).toggled(Neg), S.source(MI, 1).toggled(Neg), S.source(MI, 2)},
         immediateAt(MI, 3));
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"add-64",          G_ADD,                B64, Unit::Either, add64},
  {"add-64",          G_SUB,                B64, Unit::Either, add64},
  {"logic-64",        G_AND,                B64, Unit::Vector, logic64},
  {"logic-64",        G_OR,                 B64, Unit::Vector, logic64},
  {"logic-64",        G_XOR,                B64, Unit::Vector, logic64},
  {"scalar-carry",    G_UADDO,              B32, Unit::Scalar, scalarCarry},
  {"scalar-carry",    G_UADDE,              B32, Unit::Scalar, scalarCarry},
  {"scalar-carry",    G_USUBO,              B32, Unit::Scalar, scalarCarry},
  {"scalar-carry",    G_USUBE,              B32, Unit::Scalar, scalarCarry},
  {"scalar-wide-mul", G_AMDGPU_MAD_U64_U32, B64, Unit::Scalar, scalarWideMultiply},
  {"scalar-wide-mul", G_AMDGPU_MAD_I64_I32, B64, Unit::Scalar, scalarWideMultiply},
  {"abs",             G_ABS,                B32, Unit::Vector, absolute},
  {"sign-extend",     G_SEXT_INREG,         B32, Unit::Either, signExtend},
  {"count-64",        G_CTPOP,              B32, Unit::Vector, count64},
  {"count-64",        G_AMDGPU_FFBH_U32,    B32, Unit::Vector, count64},
  {"count-64",        G_AMDGPU_FFBL_B32,    B32, Unit::Vector, count64},
  {"mixed-dot",       AMDGCN(sdot4),        B32, Unit::Vector, signedDot<V_DOT4_I32_IU8>},
  {"mixed-dot",       AMDGCN(sdot8),        B32, Unit::Vector, signedDot<V_DOT8_I32_IU4>},
  {"mixed-dot",       AMDGCN(sudot4),       B32, Unit::Vector, mixedDot},
  {"mixed-dot",       AMDGCN(sudot8),       B32, Unit::Vector, mixedDot},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::integerRules() { return Table; }
