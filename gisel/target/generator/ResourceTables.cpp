// There are thousands of buffer and image opcodes and intrinsics, and their names say all that the
// selector needs: an opcode's is a stem and a form, an intrinsic's is a stem's and its options.

#include "gisel/target/generator/ResourceTables.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <map>

using namespace llvm;

namespace {

struct Writer {
  const MCInstrInfo &Instrs;
  raw_ostream &Names, &Data;
  std::map<std::string, unsigned> ImageStems{};

  void bufferOpcodes() const {
    const Regex Pattern("^(T?BUFFER_.*)_(OFFSET|OFFEN|IDXEN|BOTHEN)(_RTN)?(_exact)?$");
    std::map<std::string, std::array<unsigned, 8>> Stems;
    for (unsigned Op = 0; Instrs.get(Op).isPseudo(); ++Op)
      if (SmallVector<StringRef> Parts; Pattern.match(Instrs.getName(Op), &Parts)) {
        const StringRef Forms[] = {"OFFSET", "OFFEN", "IDXEN", "BOTHEN"};
        const bool IsNewer = Parts[1].consume_back("_VBUFFER");
        Parts[1].consume_front("BUFFER_");
        // Only the exact form of a store keeps a pixel shader's helper lanes from running it.
        if (Parts[1].contains("STORE") == Parts[4].empty())
          continue;
        Stems[(Parts[1] + Parts[3]).str()][(4 * IsNewer) + (find(Forms, Parts[2]) - Forms)] = Op;
      }
    Names << "namespace BufferStem {\nenum ID : uint16_t {\n  None,\n";
    Data << "constexpr uint16_t BufferOpcodes[][8] = {\n  {},\n";
    for (const auto &[Stem, Opcodes] : Stems) {
      Names << "  " << Stem << ",\n";
      Data << formatv("  {{{0}},\n", make_range(Opcodes.begin(), Opcodes.end()));
    }
    Names << "};\n}\n";
    Data << "};\n";
  }

  void imageOpcodes() {
    const Regex Suffix("(_V([0-9]+))?(_V([0-9]+))?(_sa)?((_nsa)?_(gfx1.|gfx90a|si|vi))?$");
    // In the order of ImageEncoding.
    const StringRef Encodings[] = {"",           "_si",    "_vi",        "_gfx90a", "_gfx10",
                                   "_nsa_gfx10", "_gfx11", "_nsa_gfx11", "_gfx12"};
    std::map<std::tuple<unsigned, unsigned, unsigned, unsigned>, unsigned> Opcodes;
    Names << "namespace ImageStem {\nenum ID : uint16_t {\n  None,\n";
    for (unsigned Op = 0; Op < Instrs.getNumOpcodes(); ++Op) {
      StringRef Name = Instrs.getName(Op);
      SmallVector<StringRef> Parts;
      if (!Name.consume_front("IMAGE_") || !Suffix.match(Name, &Parts))
        continue;
      auto [Stem, IsNew] =
          ImageStems.emplace(Name.drop_back(Parts[0].size()), ImageStems.size() + 1);
      if (IsNew)
        Names << "  " << Stem->first << ",\n";
      // A lone count is of address words.
      unsigned DataWords = 0, AddressWords = 0;
      to_integer(Parts[2], Parts[4].empty() ? AddressWords : DataWords);
      to_integer(Parts[4], AddressWords);
      Opcodes[{Stem->second, find(Encodings, Parts[6]) - Encodings, DataWords, AddressWords}] = Op;
    }
    Names << "};\n}\n";
    Data << "constexpr ImageOpcode ImageOpcodes[] = {\n";
    for (const auto &[Key, Op] : Opcodes)
      Data << formatv("  {{{0}, {1}, {2}, {3}, {4}},\n", std::get<0>(Key), std::get<1>(Key),
                      std::get<2>(Key), std::get<3>(Key), Op);
    Data << "};\n";
  }

  unsigned imageStem(ArrayRef<StringRef> Words, StringRef Suffix) const {
    std::string Stem = StringRef(join(Words, "_")).upper() + Suffix.str();
    if (StringRef(Stem).starts_with("GET"))
      Stem.insert(3, "_");
    const auto Found = ImageStems.find(Stem);
    return Found == ImageStems.end() ? 0 : Found->second;
  }

  void imageIntrinsic(SmallVector<StringRef> Words) const {
    // In the order of the hardware's dim field.
    const StringRef Dims[] = {"1d",      "2d",      "3d",     "cube",
                              "1darray", "2darray", "2dmsaa", "2darraymsaa"};
    if (Words[0].starts_with("bvh")) {
      Data << "{Resource::Ray}";
      return;
    }
    const std::string NoReturn = Words.back() == "nortn" ? "_" + Words.pop_back_val().str() : "";
    const unsigned Dim = find(Dims, Words.pop_back_val()) - Dims;
    auto Has = [&](StringRef Word) { return is_contained(Words, Word); };
    const bool Samples = Has("sample") || Has("gather4") || Has("getlod");
    const bool HasGradients = Has("d") || Has("cd");
    // Without its last address operand, when that is zero.
    SmallVector<StringRef> AtZero(Words);
    replace(AtZero, StringRef("l"), StringRef("lz"));
    erase(AtZero, "mip");
    Data << formatv(
        "{{Resource::Image, {0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}}",
        imageStem(Words, NoReturn), imageStem(Words, Has("atomic") ? "_NORTN" : "_G16" + NoReturn),
        AtZero == Words ? 0 : imageStem(AtZero, NoReturn), Dim, Has("o") + Has("b") + Has("c"),
        HasGradients, Samples, Has("gather4") || (Has("msaa") && !Has("x")),
        Samples && !HasGradients && !Has("l") && !Has("lz"));
  }

  void bufferIntrinsic(SmallVector<StringRef> Words) const {
    const bool IsIndexed = Words[0] == "struct";
    Words[0] = "raw";
    erase(Words, "ptr");
    Data << formatv("{{Resource::{0}, Intrinsic::amdgcn_{1}}",
                    IsIndexed ? "IndexedBuffer" : "Buffer", join(Words, "_"));
  }

  void intrinsics() const {
    Data << "constexpr Resource Resources[] = {\n";
    for (Intrinsic::ID ID = 1; ID < Intrinsic::num_intrinsics; ++ID) {
      StringRef Name = Intrinsic::getBaseName(ID);
      if (!Name.consume_front("llvm.amdgcn."))
        continue;
      SmallVector<StringRef> Words;
      Name.split(Words, '.');
      Data << "  ";
      if (Words[0] == "image")
        imageIntrinsic({Words.begin() + 1, Words.end()});
      else if (Words[0] == "raw" || Words[0] == "struct")
        bufferIntrinsic(Words);
      else
        Data << (Name == "s.buffer.load" ? "{Resource::ScalarBuffer}" : "{}");
      Data << ", // " << Name << '\n';
    }
    Data << "};\n";
  }
};

} // namespace

void wavesel::writeResourceTables(const MCInstrInfo &Instrs, raw_ostream &Names,
                                  raw_ostream &Data) {
  Writer W{Instrs, Names, Data};
  W.bufferOpcodes();
  W.imageOpcodes();
  W.intrinsics();
}
