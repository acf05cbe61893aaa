// One wave of a graphics shader. It has no descriptor, so the caller says how it starts.

#ifndef WAVESEL_SIM_MACHINE_LAUNCH_SHADER_H
#define WAVESEL_SIM_MACHINE_LAUNCH_SHADER_H

#include "sim/machine/launch/Sequencer.h"

namespace wavesel::sim {

/// What a shader finds when it starts, and what it leaves when it ends.
struct ShaderState {
  /// From s0 and v0 on. At the start, the other registers hold garbage.
  std::vector<uint32_t> Scalars;
  std::vector<LaneWords> Vectors;
  /// At the end, the lanes that reached the epilog; none after s_endpgm.
  uint64_t Exec = UINT64_MAX;
  /// By default, denormals are kept and the IEEE bit is clear.
  uint32_t Mode = 0xf << mode::DenormalShift | mode::Dx10Clamp;
  std::vector<uint8_t> Shared;
  /// For each lane, on a GPU that sets up scratch by itself.
  uint64_t PrivateSize = 0;
};

llvm::Expected<ShaderState> runShaderWave(Sequencer &Steps, const Function &Entry,
                                          ShaderState State, Memory &Global,
                                          const RunOptions &Options);

} // namespace wavesel::sim

#endif
