// Fields of a memory instruction's cache policy operand, from gfx12 on.

#ifndef WAVESEL_GISEL_TARGET_CACHEPOLICY_H
#define WAVESEL_GISEL_TARGET_CACHEPOLICY_H

#include <cstdint>

namespace wavesel {

constexpr int64_t EngineScope = 1 << 3, DeviceScope = 2 << 3, SystemScope = 3 << 3;
constexpr int64_t ScopeBits = 3 << 3;

/// The VGPR counts in the size of the access.
constexpr int64_t ScaledOffset = 1 << 11;

} // namespace wavesel

#endif
