// Reproducible noise, for storage that nothing has written yet.

#ifndef WAVESEL_SIM_MACHINE_GARBAGE_H
#define WAVESEL_SIM_MACHINE_GARBAGE_H

#include <cstddef>
#include <cstdint>

namespace wavesel::sim {

/// A well-mixed function of its arguments, the same on every host.
uint32_t noise(uint64_t Seed, uint64_t Position);

void fillWithGarbage(void *Bytes, size_t Size, uint64_t Seed);

} // namespace wavesel::sim

#endif
