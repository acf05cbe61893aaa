// Operations on buffers and images, which reach memory through a descriptor in SGPRs.
//
// The legalizer keeps each one's intrinsic name, but gives it the operands of its instruction:
//
//   buffer         [data], [index], offset, [LDS base], descriptor, scalar offset;  stem, fields
//   scalar buffer  offset, descriptor;                                       cache policy, bytes
//   image, ray     [data], addresses, descriptor, [sampler];          the ImageForm, fields

#ifndef WAVESEL_GISEL_TARGET_RESOURCES_H
#define WAVESEL_GISEL_TARGET_RESOURCES_H

#include "gisel/target/Gpu.h"

namespace wavesel {

/// What an intrinsic's name says of it.
struct Resource {
  enum Families : uint8_t { No, Buffer, IndexedBuffer, ScalarBuffer, Image, Ray };
  Families Family = No;
  /// A buffer's is the raw intrinsic that takes words for a descriptor; an image's, its ImageStem.
  uint16_t Base = 0;
  uint16_t Variant = 0; ///< The stem for 16-bit gradients, or for an atomic with no result.
  uint16_t AtZero = 0;  ///< The stem for when the level of detail or the mip level is zero.
  uint8_t Dim = 0;
  uint8_t Extras = 0; ///< How many of offset, bias and comparison come before the coordinates.
  bool HasGradients = false, HasSampler = false;
  bool Gathers = false;         ///< Returns four texels of one channel.
  bool ReadsNeighbours = false; ///< Takes derivatives from the other lanes of its quad.

  explicit operator bool() const { return Family != No; }
  /// How many of the last register operands must be scalar.
  unsigned scalarOperands() const {
    return Family == Buffer || Family == IndexedBuffer || HasSampler ? 2 : 1;
  }
};

const Resource &resourceOf(Op Operation);

/// The index of the first immediate operand of a legal resource operation.
inline unsigned firstField(const MachineInstr &MI) {
  unsigned Index = firstSource(MI);
  while (MI.getOperand(Index).isReg())
    ++Index;
  return Index;
}

unsigned bufferOpcode(const Gpu &G, BufferStem::ID Stem, bool HasIndex, bool HasOffset);
inline unsigned largestBufferOffset(const Gpu &G) {
  return G.has(HasGfx12Insts) ? 0x7fffff : 0xfff;
}

/// Whether the GPU has the image or ray instruction with this ImageStem.
bool hasImageStem(const Gpu &G, unsigned Stem);

/// `Scattered` is NSA: each address word may be in any VGPR.
enum class ImageEncoding : uint8_t {
  Gfx6,
  Gfx6Atomic,
  Gfx8Atomic,
  Gfx90a,
  Gfx10,
  Gfx10Scattered,
  Gfx11,
  Gfx11Scattered,
  Gfx12
};

struct ImageForm {
  uint16_t Stem;
  ImageEncoding Encoding;
  uint8_t DataWords, AddressWords;

  int64_t packed() const {
    return Stem << 16 | unsigned(Encoding) << 12 | DataWords << 8 | AddressWords;
  }
  static ImageForm unpack(int64_t Bits) {
    return {uint16_t(Bits >> 16), ImageEncoding((Bits >> 12) & 15), uint8_t((Bits >> 8) & 15),
            uint8_t(Bits)};
  }
  /// Zero if there is no such instruction.
  unsigned opcode() const;
};

/// Whether an export to this target is computed for whole quads.
inline bool isDualSource(int64_t Target) { return Target == 21 || Target == 22; }

} // namespace wavesel

#endif
