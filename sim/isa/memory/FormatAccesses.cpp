// Buffer loads and stores that convert a format. Nothing is converted: a load yields a digest of
// its address and format, and a store is recorded.

#include "sim/isa/graphics/Texels.h"
#include "sim/isa/memory/Addressing.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace wavesel::sim {
namespace {

struct Component {
  Digest Format;
  unsigned Offset = 0;
};

/// Where all components are alike, each is known by its own address and type alone. So two typed
/// accesses may be merged into a wider one.
std::array<Component, 4> takeComponents(Syntax &S) {
  StringRef Text = S.take("format").value_or("");
  SmallVector<StringRef> Parts;
  SplitString(Text, Parts, "[]_,");
  SmallVector<unsigned> Widths;
  StringRef Number = "UNORM";
  for (StringRef Part : Parts) {
    if (unsigned Width = 0; to_integer(Part, Width))
      Widths.push_back(Width);
    else if (!is_contained({"BUF", "FMT", "DATA", "NUM", "FORMAT"}, Part))
      Number = Part;
  }
  bool Typed = S.mnemonic().starts_with("tbuffer");
  if (Typed && Widths.empty())
    Widths = {8};

  std::array<Component, 4> Result;
  for (auto [Channel, C] : enumerate(Result)) {
    if (Channel < Widths.size() && all_equal(Widths))
      C = {Digest().addText(Number).add(Widths[0]), static_cast<unsigned>(Channel * Widths[0] / 8)};
    else
      C.Format.addText(Text).add(Typed).add(Channel);
  }
  return Result;
}

struct FormatAccess {
  FormatAccess(Syntax &S, const Gpu &Target)
      : Components(takeComponents(S)), HasStatus(S.flag("tfe")), Buffer(Family::Buffer, S, 1) {
    StringRef Name = S.mnemonic();
    Data.Count = Name.rsplit('_').second.size();
    Data.Packed = Name.contains("_hi_")  ? TexelRegisters::HighHalf
                  : Name.contains("d16") ? TexelRegisters::halves(Target)
                                         : TexelRegisters::Words;
    Data.First = S.vectorRegister(0, Data.words() + HasStatus);
  }

  /// Nothing, out of range. The descriptor's last word holds its format and channel selects.
  std::optional<Digest> identify(const Wave &W, const Location &Where, unsigned Position) const {
    Component C = Components[Position];
    if (C.Offset >= Where.InRange)
      return std::nullopt;
    return C.Format.add(W.Scalars[Buffer.descriptor() + 3]).add(Where.addressOf(C.Offset));
  }

  void load(Wave &W, unsigned Lane) const {
    Location Where = Buffer.locate(W, Lane);
    if (HasStatus &&
        !checkResidency(Digest().add(Where.Address), W.Vectors[Data.First + Data.words()][Lane]))
      return;
    if (W.Target->has(D16LoadClears))
      W.Vectors[Data.First + Data.words() - 1][Lane] = 0;
    for (unsigned I = 0; I < Data.Count; ++I) {
      std::optional<Digest> Place = identify(W, Where, I);
      Data.write(W, Lane, I, Place ? texel(*Place) : 0);
    }
  }

  void store(Wave &W, unsigned Lane) const {
    Location Where = Buffer.locate(W, Lane);
    for (unsigned I = 0; I < Data.Count; ++I)
      if (std::optional<Digest> Place = identify(W, Where, I))
        W.record(Effect::FormatStore, Lane, Place->add(Data.Packed == TexelRegisters::Words).bits(),
                 0, Data.read(W, Lane, I));
  }

  std::array<Component, 4> Components;
  bool HasStatus;
  Addressing Buffer;
  TexelRegisters Data;
};

} // namespace

void addFormatAccesses(InstructionSet &Set) {
  for (auto [Verb, Run] :
       {std::pair("load", &FormatAccess::load), std::pair("store", &FormatAccess::store)})
    Set.add(Twine("{,t}buffer_") + Verb +
                "_{format,format_d16,d16_format,format_d16_hi,d16_hi_format}_{x,xy,xyz,xyzw}",
            [Run](Syntax &S, const Gpu &Target) -> Action {
              return [Run, Access = FormatAccess(S, Target)](Wave &W) {
                W.forActiveLanes([&](unsigned Lane) { (Access.*Run)(W, Lane); });
              };
            });
}

} // namespace wavesel::sim
