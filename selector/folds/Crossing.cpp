// Work that moves from one unit to the other.

#include "selector/core/Fold.h"

using namespace wavesel;
using namespace pattern;

namespace {

bool isPlain(Selector &S, Register R) {
  const Source X = S.source(R);
  return X.isRegister() || X.isConstant();
}

bool changesLanes(Selector &S, Register) { return S.changesLanes(); }

constexpr std::pair<CmpInst::Predicate, unsigned> Orders[] = {
    {CmpInst::ICMP_SGT, V_CMP_GT_I64_e64},
    {CmpInst::ICMP_SGE, V_CMP_GE_I64_e64},
    {CmpInst::ICMP_SLT, V_CMP_LT_I64_e64},
    {CmpInst::ICMP_SLE, V_CMP_LE_I64_e64}};

// clang-format off
constexpr Table Patterns = table([](Table &Rule) {
  // The scalar unit joins two scalars, unless both are constants, which cost nothing as they are.
  for (const Op O : {G_ADD, G_MUL, G_AND, G_OR, G_XOR})
    Rule("scalars-first", op(O, only(vector(op(O, scalar(B), A))), scalar(C)), op(O, scalar(op(O, B, C)), A))
        .on(Unit::Vector).when(!(isConstant(B) && isConstant(C)));

  // The scalar unit takes four instructions to order signed 64-bit values, and the vector unit one.
  Rule.Default.inPlaceOfCopy();
  for (const auto [Order, Opcode] : Orders)
    Rule("vector-order-64", select(only(icmp(Order, A, B)), C, D), inst(V_CNDMASK_B32_e64, D, C, inst(Opcode, A, B)))
        .when(sizeOf(A) == 64 && !hint<changesLanes>(Root));

  // So does it for a median, and for a copy of a sign.
  for (const auto [Min, Max, Median] : {std::tuple(G_SMIN, G_SMAX, V_MED3_I32_e64), std::tuple(G_UMIN, G_UMAX, V_MED3_U32_e64)})
    for (const auto [Outer, Inner] : {std::pair(Min, Max), std::pair(Max, Min)})
      Rule("in-place-of-copy", op(Outer, only(op(Inner, A, B)), only(op(Inner, only(op(Outer, A, B)), C))), inst(Median, A, B, C));
  Rule("in-place-of-copy", only(A & K) | only(B & L), inst(V_BFI_B32_e64, K, A, B)).needs(HasVop3Literal).when((K ^ L) == maskOf(32) && K < L);

  // A width needs no literal.
  const Term IsPlain = hint<isPlain>(A) && hint<isPlain>(B);
  Rule("in-place-of-copy", A & K, inst(V_BFE_U32_e64, A, 0, countOnes(K))).when(asSigned(K) > 64 && isMask(K) && hint<isPlain>(A)).ifFitsBus();
  for (const Op O : {G_ADD, G_SUB, G_AND, G_OR, G_XOR, G_SHL, G_LSHR, G_SMIN, G_SMAX, G_UMIN, G_UMAX})
    Rule("in-place-of-copy", op(O, A, B), op(O, A, B)).when(IsPlain).ifFitsBus();
  // The sign of an extension may come free with it.
  Rule("in-place-of-copy", ashr(A, B), ashr(A, B)).when(IsPlain && !isA(A, G_SEXT_INREG)).ifFitsBus();
});
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::crossingFolds() { return Folds<Patterns>; }
