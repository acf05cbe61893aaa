// Comparisons, boolean logic and selects.
//
// A scalar condition is kept as a whole lane mask of ones or zeros, so the vector unit can use it
// as it is. Its scalar users repeat the comparison, which costs no more than testing it.

#include "gisel/Views.h"
#include "selector/folds/LaneCounts.h"

#include "llvm/IR/Instructions.h"

using namespace wavesel;

namespace {

// In the order of LLVM's predicates.
#define FLOAT_COMPARES(T)                                                                          \
  {0,                                                                                              \
   V_CMP_EQ_##T##_e64,                                                                             \
   V_CMP_GT_##T##_e64,                                                                             \
   V_CMP_GE_##T##_e64,                                                                             \
   V_CMP_LT_##T##_e64,                                                                             \
   V_CMP_LE_##T##_e64,                                                                             \
   V_CMP_LG_##T##_e64,                                                                             \
   V_CMP_O_##T##_e64,                                                                              \
   V_CMP_U_##T##_e64,                                                                              \
   V_CMP_NLG_##T##_e64,                                                                            \
   V_CMP_NLE_##T##_e64,                                                                            \
   V_CMP_NLT_##T##_e64,                                                                            \
   V_CMP_NGE_##T##_e64,                                                                            \
   V_CMP_NGT_##T##_e64,                                                                            \
   V_CMP_NEQ_##T##_e64}
#define INT_COMPARES(N)                                                                            \
  {V_CMP_EQ_U##N##_e64, V_CMP_NE_U##N##_e64, V_CMP_GT_U##N##_e64, V_CMP_GE_U##N##_e64,             \
   V_CMP_LT_U##N##_e64, V_CMP_LE_U##N##_e64, V_CMP_GT_I##N##_e64, V_CMP_GE_I##N##_e64,             \
   V_CMP_LT_I##N##_e64, V_CMP_LE_I##N##_e64}

constexpr uint16_t FloatCompares[][15] = {FLOAT_COMPARES(F16), FLOAT_COMPARES(F32),
                                          FLOAT_COMPARES(F64)};
constexpr uint16_t IntCompares[][10] = {INT_COMPARES(16), INT_COMPARES(32), INT_COMPARES(64)};
#define SCALAR_FLOAT_COMPARES(T)                                                                   \
  {0,                                                                                              \
   S_CMP_EQ_##T,                                                                                   \
   S_CMP_GT_##T,                                                                                   \
   S_CMP_GE_##T,                                                                                   \
   S_CMP_LT_##T,                                                                                   \
   S_CMP_LE_##T,                                                                                   \
   S_CMP_LG_##T,                                                                                   \
   S_CMP_O_##T,                                                                                    \
   S_CMP_U_##T,                                                                                    \
   S_CMP_NLG_##T,                                                                                  \
   S_CMP_NLE_##T,                                                                                  \
   S_CMP_NLT_##T,                                                                                  \
   S_CMP_NGE_##T,                                                                                  \
   S_CMP_NGT_##T,                                                                                  \
   S_CMP_NEQ_##T}
constexpr uint16_t ScalarFloatCompares[][15] = {SCALAR_FLOAT_COMPARES(F16),
                                                SCALAR_FLOAT_COMPARES(F32)};
constexpr uint16_t ScalarCompares[] = {S_CMP_EQ_U32, S_CMP_LG_U32, S_CMP_GT_U32, S_CMP_GE_U32,
                                       S_CMP_LT_U32, S_CMP_LE_U32, S_CMP_GT_I32, S_CMP_GE_I32,
                                       S_CMP_LT_I32, S_CMP_LE_I32};

void vectorCompare(Selector &S, Register Result, CmpInst::Predicate P, Register X, Register Y) {
  // Only the first source of the short encoding can be a scalar or a constant.
  if (S.isScalar(Y)) {
    std::swap(X, Y);
    P = CmpInst::getSwappedPredicate(P);
  }
  const unsigned Bits = S.sizeOf(X);
  if (CmpInst::isIntPredicate(P)) {
    if (Bits == 32 && S.G.has(Has16BitInsts) && (gainsFromHalf(S, X) || gainsFromHalf(S, Y)))
      for (const bool Signed : {false, true})
        if (fitsHalf(S, X, Signed) && fitsHalf(S, Y, Signed)) {
          // Sign extension keeps the unsigned order too.
          P = Signed ? P : ICmpInst::getUnsignedPredicate(P);
          S.emit(S.G.halfForm(IntCompares[0][P - CmpInst::ICMP_EQ]), Result,
                 {halfOf(S, X), halfOf(S, Y)});
          return;
        }
    S.emit(IntCompares[Bits / 32][P - CmpInst::ICMP_EQ], Result, {S.source(X), S.source(Y)});
    return;
  }
  const unsigned Opcode = FloatCompares[Bits / 32][P];
  S.emit(Bits == 16 ? S.G.halfForm(Opcode) : Opcode, Result, {S.floatSource(X), S.floatSource(Y)});
}

/// The scalar unit orders 64-bit values only through the borrow of a subtraction.
void scalarOrder64(Selector &S, CmpInst::Predicate P, Register X, Register Y) {
  if (ICmpInst::isGT(P) || ICmpInst::isGE(P)) {
    std::swap(X, Y);
    P = CmpInst::getSwappedPredicate(P);
  }
  auto High = [&](Register R) {
    Source Word = S.half(R, 1);
    if (!CmpInst::isSigned(P))
      return Word;
    return Word.isConstant() ? Source(Word.Value ^ INT32_MIN)
                             : S.make(S_XOR_B32, {Word, INT32_MIN});
  };
  const Source XHi = High(X), YHi = High(Y);
  if (ICmpInst::isLT(P))
    Selector::keepScc(S.emit(S_SUB_U32, {}, {S.half(X, 0), S.half(Y, 0)}));
  else
    Selector::keepScc(S.emit(S_CMP_LE_U32, {}, {S.half(X, 0), S.half(Y, 0)}));
  Selector::keepScc(S.emit(S_SUBB_U32, {}, {XHi, YHi}));
}

/// Whether the scalar unit does better to make the opposite comparison.
bool invertsCompare(Selector &S, CmpInst::Predicate P, Register Y) {
  if (!CmpInst::isIntPredicate(P) || !CmpInst::isEquality(P))
    return false;
  if (S.sizeOf(Y) == 64 && S.G.has(IsBeforeGfx8))
    return P == CmpInst::ICMP_EQ;
  // LLVM drops `!= 0` and `== bit` where the source's definition has set SCC so already. Given
  // the opposite tests it rewrites that definition, even if another test now relies on it.
  const std::optional<uint64_t> Fixed = S.valueOf(Y);
  return Fixed && (P == CmpInst::ICMP_EQ ? *Fixed == 0 : isPowerOf2_64(*Fixed));
}

/// Returns whether SCC is the opposite of the comparison.
bool scalarCompare(Selector &S, CmpInst::Predicate P, Register X, Register Y) {
  const bool Is64 = S.sizeOf(X) == 64, Inverts = invertsCompare(S, P, Y);
  P = Inverts ? CmpInst::getInversePredicate(P) : P;
  auto Emit = [&](unsigned Opcode) {
    Selector::keepScc(S.emit(Opcode, {}, {S.source(X), S.source(Y)}));
  };
  if (CmpInst::isFPPredicate(P))
    Emit(ScalarFloatCompares[S.sizeOf(X) / 32][P]);
  else if (!Is64)
    Emit(ScalarCompares[P - CmpInst::ICMP_EQ]);
  else if (!CmpInst::isEquality(P))
    scalarOrder64(S, P, X, Y);
  else
    Emit(S.G.has(IsBeforeGfx8) ? S_XOR_B64 : P == CmpInst::ICMP_EQ ? S_CMP_EQ_U64 : S_CMP_LG_U64);
  return Inverts;
}

/// A comparison from another block is repeated only if that keeps fewer registers alive.
const MachineInstr *repeatedCompare(Selector &S, Register Cond) {
  const MachineInstr *Compare = S.match(Cond, G_ICMP);
  Compare = Compare ? Compare : S.match(Cond, G_FCMP);
  if (!Compare || Compare->getParent() == &S.block())
    return Compare;
  const Register Bound = CompareView(*Compare).rhs();
  return S.valueOf(Bound) && S.sizeOf(Bound) == 32 ? Compare : nullptr;
}

bool compare(Selector &S, MachineInstr &MI) {
  compareInto(S, resultOf(MI), predicateOf(MI), CompareView(MI).lhs(), CompareView(MI).rhs());
  return true;
}

bool logic(Selector &S, MachineInstr &MI) {
  const Row &R = *S.G.find(MI.getOpcode(), S.G.isWave32() ? B32 : B64);
  S.emit(R.Scalar.Opcode, resultOf(MI), {S.source(MI, 0), S.source(MI, 1)});
  return true;
}

bool scalarSelect(Selector &S, MachineInstr &MI) {
  const SelectView Select(MI);
  // The condition is all ones or all zeros.
  if (S.sizeOf(resultOf(MI)) == 32 && S.valueOf(Select.ifFalse()) == 0U &&
      !repeatedCompare(S, Select.condition())) {
    const Source Mask = S.wordsOf(S.source(Select.condition()), 0), X = S.source(Select.ifTrue());
    X.is(-1) ? S.copy(resultOf(MI), Mask) : void(S.emit(S_AND_B32, resultOf(MI), {Mask, X}));
    return true;
  }
  const bool Inverted = testCondition(S, Select.condition());
  const Register IfSet = Inverted ? Select.ifFalse() : Select.ifTrue(),
                 IfClear = Inverted ? Select.ifTrue() : Select.ifFalse();
  S.emit(S.sizeOf(resultOf(MI)) == 64 ? S_CSELECT_B64 : S_CSELECT_B32, resultOf(MI),
         {S.source(IfSet), S.source(IfClear)});
  return true;
}

bool vectorSelect(Selector &S, MachineInstr &MI) {
  const SelectView Select(MI);
  const Register Result = resultOf(MI), True = Select.ifTrue(), False = Select.ifFalse();
  const Source Mask = S.source(Select.condition());
  // When LLVM pairs a select for dual issue, it forgets that VCC was undefined.
  if (Mask.Kind == Source::Undefined) {
    S.copy(Result, S.source(True));
    return true;
  }
  if (S.sizeOf(Result) == 32) {
    S.emit(V_CNDMASK_B32_e64, Result, {S.floatSource(False), S.floatSource(True), Mask});
    return true;
  }
  auto Half = [&](unsigned Word) {
    return S.make(V_CNDMASK_B32_e64, {S.half(False, Word), S.half(True, Word), Mask});
  };
  S.sequence(Result, {Half(0), Half(1)});
  return true;
}

/// A vector comparison writes zeros for the inactive lanes, and logic on such masks keeps them.
/// So does a test of a float's class, but LLVM moves that to where more lanes are active.
bool isZeroWhenInactive(Selector &S, Register Mask, const MachineBasicBlock *Here, unsigned Depth) {
  const MachineInstr &Def = *defOf(S.MRI, Mask);
  if (Def.getParent() != Here || !S.isMask(Mask) || Depth > 8)
    return false;
  // Then a mask is computed in its user's mode only if it has no other, and no discard intervenes.
  if (S.changesLanes() && (!S.MRI.hasOneNonDBGUse(Mask) || !S.isJustAbove(Def)))
    return false;
  auto Holds = [&](Register R) { return isZeroWhenInactive(S, R, Here, Depth + 1); };
  switch (opOf(Def)) {
  case G_ICMP:
    return !electorate(S, Def); // The elected lane may be inactive by now.
  case G_FCMP:
    return true;
  case G_AND:
    return Holds(lhsOf(Def)) || Holds(rhsOf(Def));
  case G_OR:
  case G_XOR:
    return Holds(lhsOf(Def)) && Holds(rhsOf(Def));
  default:
    return false;
  }
}

// clang-format off
constexpr Rule Required[] = {
  {"compare",       G_ICMP,   B1,  Unit::Either, compare},
  {"compare",       G_FCMP,   B1,  Unit::Either, compare},
  {"boolean-logic", G_AND,    B1,  Unit::Either, logic},
  {"boolean-logic", G_OR,     B1,  Unit::Either, logic},
  {"boolean-logic", G_XOR,    B1,  Unit::Either, logic},
  {"scalar-select", G_SELECT, Any, Unit::Scalar, scalarSelect},
  {"vector-select", G_SELECT, Any, Unit::Vector, vectorSelect},
};

// clang-format on

} // namespace

ArrayRef<Rule> wavesel::conditionRules() { return Required; }

unsigned wavesel::wordCompare(CmpInst::Predicate P) { return IntCompares[1][P - CmpInst::ICMP_EQ]; }

void wavesel::compareInto(Selector &S, Register Result, CmpInst::Predicate P, Register X,
                          Register Y) {
  if (S.isMask(Result))
    return vectorCompare(S, Result, P, X, Y);
  defineFromScc(S, Result, scalarCompare(S, P, X, Y));
}

bool wavesel::testCondition(Selector &S, Register Cond) {
  if (const MachineInstr *Compare = repeatedCompare(S, Cond))
    return scalarCompare(S, predicateOf(*Compare), CompareView(*Compare).lhs(),
                         CompareView(*Compare).rhs());
  setScc(S, Cond);
  return false;
}

bool wavesel::testsOpposite(Selector &S, Register Cond) {
  const MachineInstr *Compare = repeatedCompare(S, Cond);
  return Compare && invertsCompare(S, predicateOf(*Compare), CompareView(*Compare).rhs());
}

void wavesel::setScc(Selector &S, Register Cond) {
  if (S.G.has(IsBeforeGfx8))
    Selector::keepScc(S.emit(S_AND_B64, {}, {S.source(Cond), -1}));
  else
    Selector::keepScc(S.emit(S.G.byWave(S_CMP_LG_U32, S_CMP_LG_U64), {}, {S.source(Cond), 0}));
}

void wavesel::defineFromScc(Selector &S, Register Cond, bool Inverted) {
  S.emit(S.G.byWave(S_CSELECT_B32, S_CSELECT_B64), Cond, {Inverted ? 0 : -1, Inverted ? -1 : 0});
}

Source wavesel::activeLanes(Selector &S, Register Mask) {
  const Source Lanes = S.source(Mask);
  if (Lanes.is(0) || isZeroWhenInactive(S, Mask, &S.block(), 0))
    return Lanes;
  return Lanes.is(-1) ? S.exec() : S.make(S.G.byWave(S_AND_B32, S_AND_B64), {Lanes, S.exec()});
}
