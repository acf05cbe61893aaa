// Data-parallel primitives: an instruction's first source comes from another lane.

#ifndef WAVESEL_SIM_ISA_LANES_DPP_H
#define WAVESEL_SIM_ISA_LANES_DPP_H

#include "sim/isa/decode/Syntax.h"
#include "sim/machine/Wave.h"

namespace wavesel::sim {

struct Dpp {
  static constexpr uint8_t NoLane = 0xff;

  /// Nothing, if the instruction has no DPP modifier.
  static std::optional<Dpp> bind(Syntax &S);

  /// A lane that has no valid source gets zero...
  LaneWords gather(const LaneWords &Register, const Wave &W) const;
  /// ...and is left out here, unless it may use that zero.
  uint64_t enabledLanes(const Wave &W) const;

  std::array<uint8_t, MaxLanes> SourceLane{};
  uint64_t Enabled = ~uint64_t{0};
  bool ZeroIsValid = false;
  bool FetchesInactive = false;
};

} // namespace wavesel::sim

#endif
