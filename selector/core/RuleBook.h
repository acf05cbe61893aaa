// The rules that one GPU has, indexed by operation, with the flags for finding a guilty one.

#ifndef WAVESEL_SELECTOR_CORE_RULEBOOK_H
#define WAVESEL_SELECTOR_CORE_RULEBOOK_H

#include "gisel/pass/Settings.h"
#include "gisel/pattern/RulesByOperation.h"
#include "selector/core/Rules.h"

namespace wavesel {

class RuleBook {
public:
  RuleBook(const Gpu &G, const RuleFlags &Flags);

  /// Selects \p MI, and returns false if nothing can.
  bool apply(Selector &S, MachineInstr &MI) const;

  enum Kind : uint8_t { OperandFold, Fold, Required };

private:
  struct Entry {
    uint64_t Inner;  ///< As in a pattern's description.
    uint16_t Shapes; ///< The widths and units that it is for.
    Kind Is;
    const Rule *R;
  };
  RulesByOperation<Entry> Entries;
  const RuleFlags Flags;
};

} // namespace wavesel

#endif
