// Look-ups in the generated tables of buffer and image instructions.

#include "gisel/target/Resources.h"

using namespace wavesel;

namespace {

struct ImageOpcode {
  uint16_t Stem;
  uint8_t Encoding, DataWords, AddressWords;
  uint16_t Opcode;

  int64_t key() const {
    return ImageForm{Stem, ImageEncoding(Encoding), DataWords, AddressWords}.packed();
  }
};

#include "gisel/ResourceTables.inc"

static_assert(std::size(Resources) == LastIntrinsic - FirstIntrinsic + 1);

} // namespace

const Resource &wavesel::resourceOf(Op Operation) {
  static constexpr Resource NotOne;
  const unsigned Index = Operation - FirstIntrinsicOp;
  return Index < std::size(Resources) ? Resources[Index] : NotOne;
}

unsigned wavesel::bufferOpcode(const Gpu &G, BufferStem::ID Stem, bool HasIndex, bool HasOffset) {
  return BufferOpcodes[Stem][(4 * G.has(HasGfx12Insts)) + (2 * HasIndex) + HasOffset];
}

unsigned ImageForm::opcode() const {
  const auto *Found =
      partition_point(ImageOpcodes, [&](const ImageOpcode &O) { return O.key() < packed(); });
  return Found != std::end(ImageOpcodes) && Found->key() == packed() ? Found->Opcode : 0;
}
