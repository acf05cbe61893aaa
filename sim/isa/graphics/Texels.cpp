// Makes texels from digests, and packs them into registers.

#include "sim/isa/graphics/Texels.h"

#include "sim/isa/Half.h"

using namespace llvm;

namespace wavesel::sim {

float texel(Digest Asked) { return static_cast<float>(Asked.word() >> 8) * 0x1p-24F; }

bool checkResidency(Digest Asked, U32 &Status) {
  if (Asked.word() % 4)
    return true;
  Status = Asked.word() | 1;
  return false;
}

static unsigned shiftOf(TexelRegisters::Packing Packed, unsigned Position) {
  return Packed == TexelRegisters::HighHalf || Position % 2 ? 16 : 0;
}

U32 TexelRegisters::read(const Wave &W, unsigned Lane, unsigned Position) const {
  if (Packed == Words)
    return W.Vectors[First + Position][Lane];
  if (Packed == HalfPerWord)
    return W.Vectors[First + Position][Lane] & 0xffff;
  return W.Vectors[First + Position / 2][Lane] >> shiftOf(Packed, Position) & 0xffff;
}

void TexelRegisters::write(Wave &W, unsigned Lane, unsigned Position, float Value) const {
  if (Packed == Words || Packed == HalfPerWord) {
    W.Vectors[First + Position][Lane] = Packed == Words ? bit_cast<U32>(Value) : Half(Value).bits();
    return;
  }
  U32 &Register = W.Vectors[First + Position / 2][Lane];
  unsigned Shift = shiftOf(Packed, Position);
  Register = (Register & ~(0xffffU << Shift)) | U32{Half(Value).bits()} << Shift;
}

} // namespace wavesel::sim
