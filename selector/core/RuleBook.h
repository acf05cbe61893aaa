// The rules that one GPU has, indexed by operation, with the flags for finding a guilty one.

#ifndef WAVESEL_SELECTOR_CORE_RULEBOOK_H
#define WAVESEL_SELECTOR_CORE_RULEBOOK_H

#include "selector/core/Rules.h"

namespace wavesel {

class RuleBook {
public:
  explicit RuleBook(const Gpu &G);

  /// Selects \p MI, and returns false if nothing can.
  bool apply(Selector &S, MachineInstr &MI) const;

  enum Kind : uint8_t { OperandFold, Fold, Required };

private:
  struct Entry {
    const Rule *R;
    Kind Is;
  };
  struct Run {
    uint16_t First = 0, Count = 0;
  };
  void list(const Gpu &G) const;

  SmallVector<Entry, 0> Entries;
  PerOperation<Run> ByOperation;
};

} // namespace wavesel

#endif
