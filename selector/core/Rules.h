// Selection rules. For each instruction the folds that are named for its operation are tried in
// order, then the required rule, and last the operation's row in the table.

#ifndef WAVESEL_SELECTOR_CORE_RULES_H
#define WAVESEL_SELECTOR_CORE_RULES_H

#include "selector/core/Selector.h"

namespace wavesel {

enum class Unit : uint8_t { Scalar, Vector, Either };

struct Rule {
  const char *Name;
  Op Operation;
  Width Result;
  Unit On;
  /// Emits the instruction's replacement and returns true, or emits nothing and returns false.
  bool (*Apply)(Selector &, MachineInstr &);
  Feature Needs = Always;
};

/// A rule for any type, on either unit.
constexpr Rule rule(const char *Name, Op Operation, bool (*Apply)(Selector &, MachineInstr &),
                    Feature Needs = Always) {
  return {Name, Operation, Any, Unit::Either, Apply, Needs};
}

/// Tries \p Fold on the two sources of a commutative operation, either way round.
template <bool (*Fold)(Selector &, Register, Register, Register)>
bool commuted(Selector &S, MachineInstr &MI) {
  return Fold(S, regAt(MI, 0), regAt(MI, 1), regAt(MI, 2)) ||
         Fold(S, regAt(MI, 0), regAt(MI, 2), regAt(MI, 1));
}

/// The source of a commutative \p MI that is not \p One, if \p One is a source.
inline Register otherThan(const MachineInstr &MI, Register One) {
  return regAt(MI, 1) == One ? regAt(MI, 2) : regAt(MI, 2) == One ? regAt(MI, 1) : Register();
}

// These change an operand, return whether they did, and leave the instruction to the other rules.
ArrayRef<Rule> operandFolds();

// Folds: the code is right without any of them.
ArrayRef<Rule> dotFolds();
ArrayRef<Rule> packingFolds();
ArrayRef<Rule> compoundFolds();
ArrayRef<Rule> byteFolds();
ArrayRef<Rule> medianFolds();
ArrayRef<Rule> halfFolds();
ArrayRef<Rule> integerFolds();
ArrayRef<Rule> bitFolds();
ArrayRef<Rule> floatFolds();
ArrayRef<Rule> multiplyAddFolds();
ArrayRef<Rule> conditionFolds();
ArrayRef<Rule> ternaryFolds();
ArrayRef<Rule> regroupingFolds();
ArrayRef<Rule> pairFolds();
ArrayRef<Rule> imageFolds();

// Required rules.
ArrayRef<Rule> moveRules();
ArrayRef<Rule> integerRules();
ArrayRef<Rule> floatRules();
ArrayRef<Rule> conditionRules();
ArrayRef<Rule> branchRules();
ArrayRef<Rule> laneRules();
ArrayRef<Rule> reductionRules();
ArrayRef<Rule> matrixRules();
ArrayRef<Rule> memoryRules();
ArrayRef<Rule> atomicRules();
ArrayRef<Rule> bufferRules();
ArrayRef<Rule> imageRules();
ArrayRef<Rule> graphicsRules();
ArrayRef<Rule> smallFloatRules();
ArrayRef<Rule> cooperativeRules();
ArrayRef<Rule> waveRules();

/// For a row whose immediates pick parts of its operands.
void emitPicking(Selector &S, MachineInstr &MI, unsigned Opcode, unsigned Traits);

} // namespace wavesel

#endif
