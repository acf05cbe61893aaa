// Seeded random choices that are the same with every standard library.

#ifndef WAVESEL_SIM_TRIALS_RANDOM_H
#define WAVESEL_SIM_TRIALS_RANDOM_H

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace wavesel::oracle {

class Random {
public:
  explicit Random(uint64_t Seed) : State(Seed) { State = bits(); }

  /// SplitMix64.
  uint64_t bits() {
    uint64_t X = State += 0x9e37'79b9'7f4a'7c15;
    X = (X ^ X >> 30) * 0xbf58'476d'1ce4'e5b9;
    X = (X ^ X >> 27) * 0x94d0'49bb'1331'11eb;
    return X ^ X >> 31;
  }

  unsigned below(uint64_t Limit) { return bits() % Limit; }
  /// Both ends are included.
  int between(int Low, int High) { return Low + static_cast<int>(below(High - Low + 1)); }
  bool percent(unsigned Chance) { return below(100) < Chance; }

  template <typename Range> auto pick(const Range &From) {
    return *(std::begin(From) + below(std::size(From)));
  }
  template <typename T> T pick(std::initializer_list<T> From) {
    return *(From.begin() + below(From.size()));
  }

private:
  uint64_t State;
};

} // namespace wavesel::oracle

#endif
