// What a wave sends to hardware that is not simulated. It is recorded, to be compared.

#ifndef WAVESEL_SIM_MACHINE_EFFECT_H
#define WAVESEL_SIM_MACHINE_EFFECT_H

#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <tuple>

namespace wavesel::sim {

struct Effect {
  enum Class : uint8_t { Export, ImageWrite, FormatStore, Message, GlobalSync };
  static constexpr std::array<llvm::StringLiteral, 5> Names = {
      "export", "image write", "format store", "message", "global synchronization"};

  Class Kind;
  /// The work-item; the wave's first, for what a whole wave does.
  uint64_t Item;
  /// An export's target and flags, a message's code, or a digest of the place and the operation.
  uint64_t Target;
  unsigned Channel;
  uint32_t Value;

  /// Only effects with the same destination happen in an order that a compiler must keep.
  auto destination() const { return std::tuple(Kind, Item, Target, Channel); }
  bool operator==(const Effect &) const = default;
};

} // namespace wavesel::sim

#endif
