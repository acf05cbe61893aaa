// Garbage is copied from one pool, because every wave needs kilobytes of it.

#include "sim/machine/Garbage.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace wavesel::sim {

uint32_t noise(uint64_t Seed, uint64_t Position) {
  constexpr uint64_t GoldenRatio = 0x9e3779b97f4a7c15;
  uint64_t State = (Seed + 1) * GoldenRatio + Position;
  for (int Round = 0; Round < 3; ++Round)
    State = (State ^ State >> 29) * GoldenRatio;
  return State >> 32;
}

void fillWithGarbage(void *Bytes, size_t Size, uint64_t Seed) {
  // A prime length, so that no two registers of a wave start out equal.
  static const auto Pool = [] {
    std::array<uint32_t, 4099> Words;
    for (size_t I = 0; I < Words.size(); ++I)
      Words[I] = noise(0, I);
    return Words;
  }();
  size_t Start = noise(Seed, 0) % Pool.size();
  for (auto *Next = static_cast<char *>(Bytes); Size; Start = 0) {
    size_t Step = std::min(Size, (Pool.size() - Start) * sizeof(uint32_t));
    std::memcpy(Next, &Pool[Start], Step);
    Next += Step;
    Size -= Step;
  }
}

} // namespace wavesel::sim
