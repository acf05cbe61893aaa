// Chains of additions and subtractions with carry.
//
// IR has no carry-in. Programs add it in a second step and join the two carries, so that is
// recognised here and made one chain again.

#include "legalizer/arithmetic/Lowering.h"
#include "legalizer/simplify/Simplifications.h"

using namespace wavesel;

namespace {

constexpr Simplification Table[] = {{"carry-in", G_UADDE}, {"joined-carries", G_OR}};
constexpr const Simplification &CarryInRule = Table[0], &JoinRule = Table[1];

/// The condition, if \p W is one as 0 or 1.
Register asBoolean(Builder &B, Parts W) {
  const MachineInstr *Choice = B.match(W[0], G_SELECT);
  const bool IsBit = Choice && B.valueOf(regAt(*Choice, 2)) == 1U &&
                     B.valueOf(regAt(*Choice, 3)) == 0U &&
                     all_of(W.drop_front(), [&](Register R) { return B.valueOf(R) == 0U; });
  return IsBit ? regAt(*Choice, 1) : Register();
}

/// The sources of the chain that made \p Sum with no carry-in; returns its carry, or nothing.
Register matchChain(Builder &B, bool Adds, Parts Sum, Words &X, Words &Y) {
  Register Carry;
  for (Register Word : Sum) {
    const MachineInstr *Def =
        B.match(Word, Adds ? (Carry ? G_UADDE : G_UADDO) : (Carry ? G_USUBE : G_USUBO));
    if (!Def || (Carry && regAt(*Def, 4) != Carry))
      return {};
    X.push_back(regAt(*Def, 2));
    Y.push_back(regAt(*Def, 3));
    Carry = regAt(*Def, 1);
  }
  return Carry;
}

Register chain(Builder &B, bool Adds, MutableArrayRef<Register> X, Parts Y, Register Carry) {
  for (auto [A, Other] : zip(X, Y)) {
    if (!Carry && B.valueOf(Other) == 0U)
      continue;
    const Op O = Adds ? (Carry ? G_UADDE : G_UADDO) : (Carry ? G_USUBE : G_USUBO);
    std::tie(A, Carry) = B.buildPair({O, S32, {A, Other, Carry}, 0, std::nullopt, S1});
  }
  return Carry ? Carry : B.boolean(false);
}

} // namespace

Register wavesel::addWords(Builder &B, bool Adds, Words &X, Parts Y) {
  Words Other(Y);
  if (Adds && asBoolean(B, X))
    std::swap(X, Other);
  const Register CarryIn = asBoolean(B, Other);
  if (!CarryIn || !isEnabled(B, CarryInRule))
    return chain(B, Adds, X, Other, {});
  Words First, Second;
  const Register Earlier = matchChain(B, Adds, X, First, Second);
  if (!Earlier)
    return traced(B, CarryInRule, chain(B, Adds, X, Words(X.size(), B.word(0)), CarryIn));
  // At most one of the two steps carries, so this one's carry is what the first does not explain.
  X = First;
  return B.bitXor(traced(B, CarryInRule, chain(B, Adds, X, Second, CarryIn)), Earlier);
}

Register wavesel::joinCarries(Builder &B, Register X, Register Y) {
  for (int Turn = 0; Turn < 2; ++Turn, std::swap(X, Y)) {
    const MachineInstr *Rest = B.match(Y, G_XOR);
    if (!Rest || regAt(*Rest, 2) != X)
      continue;
    // The same sources word by word, down to where one chain has a carry-in and the other none.
    const MachineInstr *With = defOf(B.MRI, regAt(*Rest, 1)), *Without = defOf(B.MRI, X);
    while ((With->getOpcode() == G_UADDE || With->getOpcode() == G_USUBE) &&
           Without->getNumOperands() >= 4 && Without->getOperand(2).isReg() &&
           Without->getOperand(3).isReg() && regAt(*With, 2) == regAt(*Without, 2) &&
           regAt(*With, 3) == regAt(*Without, 3)) {
      if (Without->getOpcode() == (With->getOpcode() == G_UADDE ? G_UADDO : G_USUBO))
        return isEnabled(B, JoinRule) ? traced(B, JoinRule, regAt(*Rest, 1)) : Register();
      if (Without->getOpcode() != With->getOpcode())
        break;
      With = defOf(B.MRI, regAt(*With, 4));
      Without = defOf(B.MRI, regAt(*Without, 4));
    }
  }
  return {};
}

Register wavesel::sumOfCarries(Builder &B, Register X, Register Y) {
  auto Condition = [&](Register R) {
    if (B.typeOf(R) == S32)
      return asBoolean(B, R);
    return B.match(R, G_MERGE_VALUES) ? asBoolean(B, B.untuple(R)) : Register();
  };
  const Register First = Condition(X), Second = First ? Condition(Y) : Register();
  const Register Joined = Second ? joinCarries(B, First, Second) : Register();
  if (!Joined)
    return {};
  return B.typeOf(X) == S64 ? B.to64(B.toWord(Joined), false) : B.toWord(Joined);
}

ArrayRef<Simplification> wavesel::carrySimplifications() { return Table; }
