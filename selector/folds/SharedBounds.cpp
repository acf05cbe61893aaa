// Comparisons of several values with one bound, anywhere in a chain of boolean logic.

#include "selector/core/Rules.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace wavesel;

namespace {

/// A comparison of a vector value with a bound, as `Value Predicate Bound`.
struct Bounded {
  Register Value, Bound;
  CmpInst::Predicate P;
};

std::optional<Bounded> matchBounded(Selector &S, Register R) {
  const MachineInstr *Compare = S.matchOnly(R, G_ICMP);
  if (!Compare || !S.isMask(R) || S.sizeOf(regAt(*Compare, 2)) != 32)
    return std::nullopt;
  const Register X = regAt(*Compare, 2), Y = regAt(*Compare, 3);
  if (S.isScalar(X))
    return Bounded{Y, X, CmpInst::getSwappedPredicate(predicateOf(*Compare))};
  return Bounded{X, Y, predicateOf(*Compare)};
}

/// The operation that makes one value of two which are compared alike; zero if there is none.
Op joinerOf(Selector &S, const Bounded &Test, bool NeedsBoth) {
  if (CmpInst::isEquality(Test.P))
    return S.valueOf(Test.Bound) == 0U && NeedsBoth == (Test.P == CmpInst::ICMP_EQ) ? G_OR : 0;
  const bool Largest = (ICmpInst::isLT(Test.P) || ICmpInst::isLE(Test.P)) == NeedsBoth;
  return CmpInst::isSigned(Test.P) ? (Largest ? G_SMAX : G_SMIN) : (Largest ? G_UMAX : G_UMIN);
}

/// `a < k && b < k` is `max(a, b) < k`, wherever in a chain of such terms the two stand.
bool sharedBound(Selector &S, MachineInstr &MI) {
  const Op O = MI.getOpcode();
  SmallVector<Register, 8> Terms{regAt(MI, 1), regAt(MI, 2)};
  for (size_t I = 0; I < Terms.size() && Terms.size() < 8;)
    if (const MachineInstr *Inner = S.isMask(Terms[I]) ? S.matchOnly(Terms[I], O) : nullptr) {
      Terms[I] = regAt(*Inner, 1);
      Terms.push_back(regAt(*Inner, 2));
    } else {
      ++I;
    }
  const auto Tests = map_to_vector<8>(Terms, [&](Register R) { return matchBounded(S, R); });
  SmallVector<Source, 8> Masks;
  for (size_t I = 0; I < Terms.size(); ++I)
    for (size_t J = I + 1; Tests[I] && Terms[I] && J < Terms.size(); ++J) {
      const Bounded &Test = *Tests[I];
      if (!Terms[J] || !Tests[J] || Tests[J]->Bound != Test.Bound || Tests[J]->P != Test.P)
        continue;
      if (const Op Joiner = joinerOf(S, Test, O == G_AND)) {
        const Source Both = S.make(S.G.find(Joiner, B32)->Vector.Opcode,
                                   {S.source(Test.Value), S.source(Tests[J]->Value)});
        Masks.push_back(S.make(wordCompare(CmpInst::getSwappedPredicate(Test.P)),
                               {S.source(Test.Bound), Both}));
        Terms[I] = Terms[J] = {};
      }
    }
  if (Masks.empty())
    return false;
  for (Register Term : Terms)
    if (Term)
      Masks.push_back(S.source(Term));
  Source All = Masks[0];
  for (const Source &Mask : drop_begin(Masks))
    All = S.make(S.G.find(O, S.G.isWave32() ? B32 : B64)->Scalar.Opcode, {All, Mask});
  S.copy(regAt(MI, 0), All);
  return true;
}

constexpr Rule Table[] = {{"shared-bound", G_AND, B1, Unit::Vector, sharedBound},
                          {"shared-bound", G_OR, B1, Unit::Vector, sharedBound}};

} // namespace

ArrayRef<Rule> wavesel::sharedBoundFolds() { return Table; }
