// Seeded inputs for a shader that nobody has described.

#ifndef WAVESEL_TEST_GRAPHICS_SHADERS_INPUTS_H
#define WAVESEL_TEST_GRAPHICS_SHADERS_INPUTS_H

#include "test/graphics/Judge.h"

namespace wavesel::graphics {

class Inputs {
public:
  explicit Inputs(const llvm::Function &Shader);

  Trial trial(uint64_t Seed) const;

private:
  const llvm::Function &Shader;
  /// The integers that the shader compares with.
  std::vector<uint32_t> Landmarks{0, 1};
  bool UsesLds = false, UsesScratch = false;
};

} // namespace wavesel::graphics

#endif
