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

/// The instructions that a GPU with images may lack, though LLVM has opcodes in its encoding.
// clang-format off
constexpr struct {
  ImageStem::ID Stem;
  Feature Needs;
} RareStems[] = {
  {ImageStem::GET_LOD,                 HasLodQueries},
  {ImageStem::MSAA_LOAD_X,             HasGfx10AEncoding},
  {ImageStem::BVH_INTERSECT_RAY,       HasGfx10AEncoding},
  {ImageStem::BVH_INTERSECT_RAY_a16,   HasGfx10AEncoding},
  {ImageStem::BVH64_INTERSECT_RAY,     HasGfx10AEncoding},
  {ImageStem::BVH64_INTERSECT_RAY_a16, HasGfx10AEncoding},
  {ImageStem::BVH8_INTERSECT_RAY,      HasBvhDualBvh8Insts},
  {ImageStem::BVH_DUAL_INTERSECT_RAY,  HasBvhDualBvh8Insts},
};
// clang-format on

} // namespace

const Resource &wavesel::resourceOf(Op Operation) {
  static constexpr Resource NotOne;
  const unsigned Index = Operation - FirstIntrinsicOp;
  return Index < std::size(Resources) ? Resources[Index] : NotOne;
}

unsigned wavesel::bufferOpcode(const Gpu &G, BufferStem::ID Stem, bool HasIndex, bool HasOffset) {
  return BufferOpcodes[Stem][(4 * G.has(HasGfx12Insts)) + (2 * HasIndex) + HasOffset];
}

bool wavesel::hasImageStem(const Gpu &G, unsigned Stem) {
  return G.has(HasImageInsts) &&
         all_of(RareStems, [&](const auto &Row) { return Row.Stem != Stem || G.has(Row.Needs); });
}

unsigned ImageForm::opcode() const {
  const auto *Found =
      partition_point(ImageOpcodes, [&](const ImageOpcode &O) { return O.key() < packed(); });
  return Found != std::end(ImageOpcodes) && Found->key() == packed() ? Found->Opcode : 0;
}
