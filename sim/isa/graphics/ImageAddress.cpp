// The order and packing of an image address. A zero offset, bias or level counts as none, so that
// the shorter instruction for it gives the same result.

#include "sim/isa/graphics/ImageAddress.h"

#include "sim/isa/Half.h"
#include "sim/isa/memory/Addressing.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace llvm;

namespace wavesel::sim {

struct ImageAddress::Dimension {
  StringLiteral Name;
  unsigned Coordinates, Gradients;

  /// In the order of a descriptor's types, which start at 8.
  static ArrayRef<Dimension> all() {
    static constexpr Dimension Rows[] = {
        {"1D", 1, 1},       {"2D", 2, 2},       {"3D", 3, 3},      {"CUBE", 3, 2},
        {"1D_ARRAY", 2, 1}, {"2D_ARRAY", 3, 2}, {"2D_MSAA", 3, 2}, {"2D_MSAA_ARRAY", 4, 2}};
    return Rows;
  }
};

/// Takes words and halves from one lane's address registers.
class ImageAddress::Reader {
public:
  Reader(Wave &W, ArrayRef<unsigned> Registers, unsigned Lane)
      : W(W), Registers(Registers), Lane(Lane) {}

  void skipPadding() { Halves += Halves % 2; }

  U32 integer(bool Narrow) {
    if (Halves / 2 >= Registers.size()) {
      W.fault("the image address has too few registers");
      return 0;
    }
    U32 Word = W.Vectors[Registers[Halves / 2]][Lane] >> Halves % 2 * 16;
    Halves += Narrow ? 1 : 2;
    return Narrow ? Word & 0xffff : Word;
  }

  /// As a float's bits. The sampler tells neither zeros and denormals nor NaNs apart.
  U32 real(bool Narrow) {
    U32 Bits = integer(Narrow);
    float Value = Narrow ? static_cast<float>(Half::fromBits(Bits)) : bit_cast<float>(Bits);
    if (std::isnan(Value))
      return 0x7fc00000;
    return std::isnormal(Value) || std::isinf(Value) ? bit_cast<U32>(Value) : 0;
  }

private:
  Wave &W;
  ArrayRef<unsigned> Registers;
  unsigned Lane;
  unsigned Halves = 0;
};

ImageAddress::ImageAddress(Syntax &S, const Gpu &Target)
    : Registers(S.vectorRegisters(1)), Resource(S.scalarRegister(2, 4)),
      ResourceWords(S.flag("r128") ? 4 : 8) {
  SmallVector<StringRef> Parts(split(S.mnemonic(), '_'));
  auto Has = [&](StringRef Part) { return is_contained(Parts, Part); };
  if (S.operands().size() > 3)
    Sampler = S.scalarRegister(3, 4);
  HasOffset = Has("o");
  HasBias = Has("b");
  HasCompare = Has("c");
  HasGradients = Has("d") || Has("cd");
  HasCoordinates = !Has("resinfo");
  HasLevel = Has("l") || Has("mip") || Has("resinfo");
  HasClamp = Has("cl");
  HasDerivatives = Sampler && !HasGradients && !HasLevel && !Has("lz");
  NarrowAddress = S.flag("a16");
  NarrowGradients = Target.has(DimensionInDescriptor) ? NarrowAddress : Has("g16");

  for (StringRef Part : Parts)
    if (!is_contained({"o", "b", "l", "lz", "mip", "g16"}, Part))
      Operation.addText(Part);
  // Only a sampler can normalize.
  bool Unnormalized = S.flag("unorm") && Sampler;
  Operation.add(HasDerivatives).add(Unnormalized).add(S.flag("da")).addText(takeCachePolicy(S));

  if (Target.has(DimensionInDescriptor)) {
    // The encoding does not say how many registers follow the first.
    constexpr unsigned LongestAddress = 12;
    while (!Registers.empty() && Registers.size() < LongestAddress)
      Registers.push_back(Registers.back() + 1);
    return;
  }
  StringRef Name = S.take("dim").value_or("");
  Name.consume_front("SQ_RSRC_IMG_");
  for (auto [Number, Dim] : enumerate(Dimension::all()))
    if (Dim.Name == Name)
      NamedDimension = Number;
  if (!NamedDimension)
    S.reject("unsupported value of dim");
}

void ImageAddress::unpack(Reader &From, const Dimension &Dim, Digest &Asked,
                          Digest &Position) const {
  auto Next = [&] { return Sampler ? From.real(NarrowAddress) : From.integer(NarrowAddress); };
  Asked.add(HasOffset ? From.integer(/*Narrow=*/false) : 0);
  Asked.add(HasBias ? Next() : 0);
  From.skipPadding();
  Asked.add(HasCompare ? From.real(/*Narrow=*/false) : 0);
  for (unsigned Direction = 0; HasGradients && Direction < 2; ++Direction) {
    for (unsigned I = 0; I < Dim.Gradients; ++I)
      Asked.add(From.real(NarrowGradients));
    From.skipPadding();
  }
  for (unsigned I = 0; HasCoordinates && I < Dim.Coordinates; ++I)
    (I < Dim.Gradients ? Position : Asked).add(Next());
  U32 Last = HasLevel || HasClamp ? Next() : 0;
  bool BelowFirstLevel = Sampler && HasLevel && Last >> 31;
  Asked.add(BelowFirstLevel ? 0 : Last).add(Position.bits());
}

std::array<Digest, MaxLanes> ImageAddress::requests(Wave &W) const {
  std::array<Digest, MaxLanes> Asked, Positions;
  unsigned Number = NamedDimension.value_or((W.Scalars[Resource + 3] >> 28) - 8);
  if (Number >= Dimension::all().size()) {
    if (W.exec())
      W.fault("the descriptor is not that of an image");
    return Asked;
  }
  Digest Common = Operation.with(Number).add(ArrayRef(W.Scalars).slice(Resource, ResourceWords));
  if (Sampler)
    Common.add(ArrayRef(W.Scalars).slice(*Sampler, 4));
  for (unsigned Lane = 0; Lane < W.Lanes; ++Lane) {
    if (!(W.exec() >> (Lane & ~3U) & 15))
      continue;
    Reader From(W, Registers, Lane);
    Asked[Lane] = Common;
    unpack(From, Dimension::all()[Number], Asked[Lane], Positions[Lane]);
  }
  // The neighbours' registers are read whether or not those lanes are active.
  if (HasDerivatives && W.Options->ReadsQuads)
    W.forActiveLanes([&](unsigned Lane) {
      for (unsigned Corner = 0; Corner < 4; ++Corner)
        Asked[Lane].add(Positions[(Lane & ~3U) + Corner].bits());
    });
  return Asked;
}

} // namespace wavesel::sim
