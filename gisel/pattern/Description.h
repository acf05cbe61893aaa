// What remains of a pattern once it is compiled: a description for the rule books and the prover.

#ifndef WAVESEL_GISEL_PATTERN_DESCRIPTION_H
#define WAVESEL_GISEL_PATTERN_DESCRIPTION_H

#include "gisel/target/Operations.h"

namespace wavesel {

enum class Unit : uint8_t { Scalar, Vector, Either };

namespace pattern {

enum class Kind : uint8_t {
  Value,    ///< A variable for any register.
  Constant, ///< A variable for a constant or an immediate.
  Literal,  ///< That very integer, cut to the width of its place.
  Real,     ///< The float 0 or 1, in every element.
  Undefined,
  Operation,   ///< A generic one. On numbers alone it is worked out, in 64 bits.
  Instruction, ///< One of the target's.
  Word,        ///< See below.
};

// Vocabulary.h says what each word means, and test/prove/rules/ says the same to the solver.
// clang-format off
#define WAVESEL_NUMBER_WORDS(X)                                                                    \
  X(And) X(Or) X(Signed) X(Popcount) X(TrailingZeros) X(BitWidth) X(LowMask) X(Swapped) X(Inverse) \
  X(Unsigned) X(IsBelow) X(SizeOf) X(SameType) X(IsConstant) X(Equals) X(Largest) X(Ones)          \
  X(SignedBits) X(HasFlag) X(NeverSignals) X(Has) X(WaveSize) X(Ieee) X(Dx10Clamp) X(Flushes)      \
  X(Wanted) X(UsedWords) X(MemoryBits) X(TestsOpposite) X(IsA) X(Hint) X(FitsBus)
#define WAVESEL_VALUE_WORDS(X)                                                                     \
  X(Result) X(Lo) X(Hi) X(Low) X(Carry) X(Test) X(Flipped) X(AsSigned) X(Clamped) X(Via)
// clang-format on

enum class Word : uint16_t {
#define WAVESEL_ENUMERATOR(Name) Name,
  WAVESEL_NUMBER_WORDS(WAVESEL_ENUMERATOR) WAVESEL_VALUE_WORDS(WAVESEL_ENUMERATOR)
#undef WAVESEL_ENUMERATOR
};

/// Where a value must stand for a rule to pay. None of these changes what a rule means.
enum Mark : uint8_t {
  Once = 1,   ///< It has one user.
  Nearby = 2, ///< It is made in the root's block.
  InSgprs = 4,
  InVgprs = 8,
  InMask = 16,
  Ordered = 32, ///< Its sources are not tried the other way round.
};

/// A term is its nodes in prefix order.
struct Node {
  Kind Is = Kind::Literal;
  uint8_t Arity = 0;
  uint8_t Length = 1; ///< Of the term that starts here.
  uint8_t Marks = 0;
  uint16_t Code = 0; ///< A variable's letter, an Op, an opcode or a Word.
  int32_t Value = 0; ///< A literal, or what a code needs besides its sources.

  constexpr bool is(Word W) const { return Is == Kind::Word && Code == uint16_t(W); }
};

/// A bit for \p O in a set of operations. Some share one.
constexpr uint64_t bitOf(Op O) { return 1ULL << (O % 64); }

struct Description {
  ArrayRef<Node> Nodes; ///< The pattern, then the result, then each guard.
  uint64_t Inner;       ///< The operations that must define the root's sources, by `bitOf`.
  uint8_t Widths;       ///< A bit for each Width that the root may have.
  Unit On;
  Feature Needs;
  bool InPlaceOfCopy;
};

} // namespace pattern
} // namespace wavesel

#endif
