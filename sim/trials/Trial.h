// One seeded choice of a kernel's grid, arguments and memory.

#ifndef WAVESEL_SIM_TRIALS_TRIAL_H
#define WAVESEL_SIM_TRIALS_TRIAL_H

#include "sim/Simulator.h"
#include "sim/trials/LaunchNotes.h"
#include "sim/trials/Random.h"
#include "sim/trials/Usage.h"

namespace wavesel::oracle {

class Trial {
public:
  Trial(const Usage &Uses, const sim::Kernel &K, uint64_t Seed, LaunchNotes Notes = {});

  /// What memory holds until it is written.
  uint32_t wordAt(uint64_t Address) const;
  /// An address as "byte 16 of parameter 2".
  static std::string describe(uint64_t Address);

  uint64_t Seed;
  sim::Launch What;

  /// Turns random bits into one word of data.
  using Style = uint32_t (*)(uint64_t Bits);

private:
  struct Buffer {
    Style Fill = nullptr;
    std::map<int64_t, uint32_t> Words;
  };

  void chooseGrid(Random &R, unsigned Dimensions, const sim::Kernel &K);

  /// By parameter.
  llvm::SmallVector<Buffer> Buffers;
};

} // namespace wavesel::oracle

#endif
