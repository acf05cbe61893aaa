// Unpacks an image instruction's address registers, so that the request is the same in every
// encoding.

#ifndef WAVESEL_SIM_ISA_GRAPHICS_IMAGEADDRESS_H
#define WAVESEL_SIM_ISA_GRAPHICS_IMAGEADDRESS_H

#include "sim/isa/Digest.h"
#include "sim/isa/InstructionSet.h"

namespace wavesel::sim {

class ImageAddress {
public:
  /// Takes the operands after the data, and the modifiers that concern them.
  ImageAddress(Syntax &S, const Gpu &Target);

  /// What each active lane asks: the operation, descriptor, sampler, flags and coordinates.
  std::array<Digest, MaxLanes> requests(Wave &W) const;

private:
  class Reader;
  struct Dimension;

  /// \p Position is the part that the neighbours in the quad take derivatives of.
  void unpack(Reader &From, const Dimension &Dim, Digest &Asked, Digest &Position) const;

  Digest Operation;
  llvm::SmallVector<unsigned> Registers;
  unsigned Resource = 0, ResourceWords = 0;
  std::optional<unsigned> Sampler, NamedDimension;
  bool HasOffset, HasBias, HasCompare, HasGradients, HasCoordinates, HasLevel, HasClamp;
  bool HasDerivatives, NarrowAddress, NarrowGradients;
};

} // namespace wavesel::sim

#endif
