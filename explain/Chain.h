// Reading a finished explanation: which steps of a chain are worth a note.

#ifndef WAVESEL_EXPLAIN_CHAIN_H
#define WAVESEL_EXPLAIN_CHAIN_H

#include "wavesel/Explanation.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace wavesel {

class Chains {
public:
  explicit Chains(const Explanation &E);

  /// Whether places are in a source file, and not in the IR.
  bool hasSource() const { return HasSource; }

  /// \p Cause, or the first line behind it that tells a reader of \p From something new: one with a
  /// variable, a source line or a reason of its own.
  Explanation::Id firstNotable(unsigned From, Explanation::Id Cause) const;

  struct Step {
    unsigned Line;
    unsigned LeftOut; ///< How many steps come before it.
  };
  enum Lengths : uint8_t { Whole, Short };
  /// The notable lines from \p Cause on. A short chain keeps its ends and every reason.
  llvm::SmallVector<Step> walk(unsigned From, Explanation::Id Cause, Lengths Length) const;

  /// The first reason from \p Line on that is not inherited.
  llvm::StringRef rootOf(Explanation::Id Line) const;

private:
  const Explanation &E;
  bool HasSource;
};

/// Such as "a divergent branch", for a reason's name. (Wording.cpp)
llvm::StringRef inWords(llvm::StringRef Reason);

} // namespace wavesel

#endif
