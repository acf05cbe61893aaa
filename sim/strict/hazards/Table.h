// The form of a hazard: a cause marks some registers, the marks age, and an instruction that is
// exposed to a mark must not run before that is old enough.

#ifndef WAVESEL_SIM_STRICT_HAZARDS_TABLE_H
#define WAVESEL_SIM_STRICT_HAZARDS_TABLE_H

#include "sim/strict/Rules.h"

#include "llvm/ADT/Sequence.h"

namespace wavesel::sim::hazards {

enum Generations : uint16_t {
  Gfx6 = 1 << 0,
  Gfx7 = 1 << 1,
  Gfx8 = 1 << 2,
  Gfx900 = 1 << 3,
  Gfx908 = 1 << 4,
  Gfx90a = 1 << 5,
  Gfx942 = 1 << 6,
  Gfx950 = 1 << 7,
  Gfx101 = 1 << 8,
  Gfx103 = 1 << 9,
  Gfx110 = 1 << 10,
  Gfx115 = 1 << 11,
  Gfx12 = 1 << 12,
  /// Beside the generation's own bit.
  Gfx11Wave64 = 1 << 13,
  Gfx125 = 1 << 14,
  /// Beside the generation's own bit.
  Gfx1250 = 1 << 15,
};
constexpr unsigned Gfx94x = Gfx942 | Gfx950, Cdna2On = Gfx90a | Gfx94x;
constexpr unsigned Gfx9 = Gfx900 | Gfx908 | Cdna2On, Gcn = Gfx6 | Gfx7 | Gfx8 | Gfx9;
constexpr unsigned Gfx11 = Gfx110 | Gfx115;

/// An instruction, as the rows see it.
struct Seen {
  const Footprint &F;
  llvm::StringRef Text;
  const Syntax &First;
  unsigned Size;
};

using Places = llvm::SmallVector<unsigned, 8>;

struct Cause {
  Places (*Marks)(const Seen &);
  /// How much older an instruction makes the marks. Without this, by its wait states.
  unsigned (*Ages)(const Seen &) = nullptr;
  /// Marks only the places on which that cause's mark has not aged at all.
  const Cause *After = nullptr;
  /// The places from which an instruction takes the mark.
  Places (*Erases)(const Seen &) = nullptr;
  bool DagIgnores = false;
};

struct Hazard {
  unsigned On;
  const Cause &From;
  /// The age at which a mark is harmless.
  uint8_t Age;
  const char *Rule;
  Places (*Exposed)(const Seen &);
  /// Lowers the age, if it depends on the two instructions.
  PairRule Needs = nullptr;
  /// A second mark, which must be under its own age too.
  const Cause *Also = nullptr;
  uint8_t AlsoAge = 0;
};

llvm::ArrayRef<Hazard> gcnHazards(), matrixHazards(), rdnaHazards();

/// Sets what the rows of \ref matrixHazards ask of a product.
void readProduct(Footprint &F, const Syntax &S);

/// The causes of the one hazard that takes three instructions and no row can state.
extern const Cause VectorResult, ScalarExecWrite;

template <typename Test> Places placesOf(llvm::ArrayRef<Span> Some, Test Counts) {
  Places Found;
  for (const Span &S : Some)
    if (Counts(S))
      llvm::append_range(Found, llvm::seq<unsigned>(S.First, S.First + S.Count));
  return Found;
}
inline Places all(llvm::ArrayRef<Span> Some) {
  return placesOf(Some, [](const Span &) { return true; });
}
inline Places vectors(llvm::ArrayRef<Span> Some) {
  return placesOf(Some, [](const Span &S) { return S.isVector(); });
}
template <Span::Parts Half> Places halves(llvm::ArrayRef<Span> Some) {
  return placesOf(Some, [](const Span &S) { return S.isVector() && S.Halves & Half; });
}
/// Those that the instruction names.
inline Places scalars(llvm::ArrayRef<Span> Some) {
  return placesOf(Some, [](const Span &S) { return !S.isVector() && !S.IsImplicit; });
}
inline Places touchedVectors(const Footprint &F) {
  Places Both = vectors(F.Reads);
  Both.append(vectors(F.Writes));
  return Both;
}
inline Places when(bool Holds, const Places &Some) { return Holds ? Some : Places(); }
/// For a hazard that is not about a register.
inline Places anywhere(bool Holds) { return when(Holds, {reg::Null}); }
/// For an instruction that ends a hazard.
inline unsigned ends(bool Holds) { return Holds ? Scoreboard::LongAgo : 0; }

inline bool writesExec(const Footprint &F) { return llvm::is_contained(all(F.Writes), reg::Exec); }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define OF(Expression)                                                                             \
  [](const Seen &I) -> auto {                                                                      \
    [[maybe_unused]] const Footprint &F = I.F;                                                     \
    return Expression;                                                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

} // namespace wavesel::sim::hazards

#endif
