// The entries of a rule book, in order, found by the operation that they apply to.

#ifndef WAVESEL_GISEL_PATTERN_RULESBYOPERATION_H
#define WAVESEL_GISEL_PATTERN_RULESBYOPERATION_H

#include "gisel/target/Operations.h"

namespace wavesel {

template <typename Entry> class RulesByOperation {
public:
  /// \p ForEach calls its argument with each operation and entry, and is itself called twice.
  template <typename Source> void fill(Source ForEach) {
    size_t Total = 0;
    ForEach([&](Op O, const Entry &) { ++Runs[O].Count, ++Total; });
    Entries.resize_for_overwrite(1 + Total);
    unsigned Next = 1;
    ForEach([&](Op O, const Entry &E) {
      Run &R = Runs[O];
      if (!R.First)
        R.First = std::exchange(Next, Next + std::exchange(R.Count, 0));
      Entries[R.First + R.Count++] = E;
    });
  }

  ArrayRef<Entry> operator[](Op O) const {
    const Run R = Runs[O];
    return {Entries.data() + R.First, R.Count};
  }

private:
  struct Run {
    uint16_t First = 0, Count = 0;
  };
  SmallVector<Entry, 0> Entries;
  PerOperation<Run> Runs;
};

} // namespace wavesel

#endif
