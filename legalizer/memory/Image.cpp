// Image and ray intrinsics: packs the addresses, picks the encoding, and puts the operands into
// the form that gisel/target/Resources.h describes. Operand roles come from the intrinsic's
// signature:
//
//   [data, [comparand]], [dmask], addresses, descriptor, [sampler, unnormalized], status, policy

#include "gisel/pass/HostFlags.h"
#include "gisel/target/Memory.h"
#include "gisel/target/Resources.h"
#include "legalizer/core/Legalizer.h"
#include "legalizer/memory/Channels.h"

using namespace wavesel;

namespace {

// By the hardware's number for the dimension.
constexpr struct {
  uint8_t Gradients; ///< In each of the two screen directions.
  bool IsArray;
} Dims[] = {{1, false}, {2, false}, {3, false}, {2, true},
            {1, true},  {2, true},  {0, false}, {0, true}};

/// The encoding with scattered addresses if there is one for so many, since it needs no moves.
std::optional<ImageForm> chooseForm(const Builder &B, uint16_t Stem, unsigned Data,
                                    unsigned Addresses) {
  using enum ImageEncoding;
  const Gpu &G = B.G;
  SmallVector<ImageEncoding, 2> Choices;
  if (G.has(HasGfx12Insts))
    Choices = {Gfx12};
  else if (G.has(HasGfx11Insts))
    Choices = {Gfx11Scattered, Gfx11};
  else if (G.has(HasGfx10Insts))
    Choices = {Gfx10Scattered, Gfx10};
  else if (G.has(HasGfx90aInsts))
    Choices = {Gfx90a};
  else
    Choices = {Gfx6, G.has(HasGfx8Insts) ? Gfx8Atomic : Gfx6Atomic};
  // A ray's form has no count of addresses, of which there are eight or more.
  const bool AreMany = Addresses > 5 || Addresses == 0;
  if (Choices[0] == Gfx10Scattered &&
      (!G.has(HasNsaEncoding) || (AreMany && !G.has(HasGfx103Insts))))
    Choices = {Gfx10};
  constexpr StringLiteral Threshold = "amdgpu-nsa-threshold";
  const unsigned Fewest = hostFlag<unsigned>(Threshold).value_or(
      B.MF.getFunction().getFnAttributeAsParsedInteger(Threshold));
  if (Addresses && Addresses < Fewest && is_contained({Gfx10Scattered, Gfx11Scattered}, Choices[0]))
    Choices.erase(Choices.begin());
  for (ImageEncoding Encoding : Choices)
    for (unsigned Padded : {Addresses, Addresses > 12 ? 16 : Addresses})
      if (const ImageForm Form{Stem, Encoding, uint8_t(Data), uint8_t(Padded)}; Form.opcode())
        return Form;
  return std::nullopt;
}

/// Starts the legal instruction, with the address words grouped as its opcode's operands are.
MachineInstrBuilder start(Builder &B, const MachineInstr &MI, ImageForm Form, Parts Data,
                          Parts Addresses, Parts Descriptors) {
  const MCInstrDesc &Desc = B.G.TII.get(Form.opcode());
  auto WordsAt = [&](unsigned I) {
    return B.G.TRI.getRegSizeInBits(*B.G.TII.getRegClass(Desc, I)) / 32;
  };
  Words Sources;
  if (!Data.empty())
    Sources.push_back(B.tuple(Data));
  while (!Addresses.empty()) {
    const unsigned Count = WordsAt(Desc.getNumDefs() + Sources.size());
    Words Group(Addresses.take_front(Count));
    Addresses = Addresses.drop_front(Group.size());
    Group.resize(Count, B.undef(S32));
    Sources.push_back(B.tuple(Group));
  }
  append_range(Sources, Descriptors);

  const MachineInstrBuilder New = B.instruction(MI.getOpcode());
  for (unsigned I = 0; I < Desc.getNumDefs(); ++I)
    New.addDef(B.newRegister(wordsType(WordsAt(I))));
  New.addIntrinsicID(intrinsicOf(MI));
  for (Register R : Sources)
    New.addUse(R);
  return New.addImm(Form.packed()).cloneMemRefs(MI);
}

class ImageAccess {
  Legalizer &L;
  Builder &B = L.B;
  Values &V = L.V;
  MachineInstr &MI;
  const Resource &R = resourceOf(opOf(MI));
  ArrayRef<MachineOperand> Sources = sourcesOf(MI);
  unsigned NumResults = numResults(MI), End = Sources.size();
  // LLVM counts a sample with no result as a store.
  bool Writes = !R.HasSampler && !MI.memoperands_empty() && memoryOf(MI).isStore();
  bool IsAtomic = Writes && NumResults;
  int64_t CachePolicy = Sources[End - 1].getImm() & B.G.cachePolicyBits();
  int64_t Status = Sources[End - 2].getImm(); ///< The bits for TFE and LWE.
  unsigned DescriptorIndex = End - (R.HasSampler ? 5 : 3);
  uint16_t Stem = R.Base;
  int64_t Dmask = 0;
  bool A16 = false, D16 = false;

  Register source(unsigned I) const { return Sources[I].getReg(); }
  bool isHalf(unsigned I) const { return bitsOf(V.typeOf(source(I))) == 16; }

  void appendPacked(Words &W, unsigned First, unsigned Count) const {
    for (unsigned I = First; I < First + Count; ++I) {
      Register Word = V.only(source(I));
      // A waterfall loop keeps such addresses alive, which needs all their words defined.
      if (R.ReadsNeighbours && isUndef(B.MRI, Word))
        Word = B.word(0);
      const bool Pairs = isHalf(I) && I + 1 < First + Count;
      W.push_back(Pairs ? B.pack(Word, V.only(source(++I))) : Word);
    }
  }

  /// Empty if the GPU lacks this mix of 16-bit and 32-bit addresses.
  Words packAddresses(unsigned First) {
    unsigned Last = DescriptorIndex - 1;
    A16 = isHalf(Last);
    // A level of detail of -0 counts too.
    if (std::optional<uint64_t> Level = B.valueOf(V.only(source(Last))); Level && R.AtZero)
      if (!(*Level & lowMask((A16 ? 16 : 32) - R.HasSampler))) {
        Stem = R.AtZero;
        --Last;
      }
    Words W;
    for (unsigned I = 0; I < R.Extras; ++I)
      appendPacked(W, First++, 1);
    if (R.HasGradients) {
      if (!B.G.has(HasG16) && isHalf(First) != A16)
        return {};
      if (B.G.has(HasG16) && isHalf(First))
        Stem = R.Variant;
      for (int Direction = 0; Direction < 2; ++Direction, First += Dims[R.Dim].Gradients)
        appendPacked(W, First, Dims[R.Dim].Gradients);
    }
    appendPacked(W, First, Last + 1 - First);
    return A16 && !B.G.has(HasA16) ? Words() : W;
  }

  /// Empty if the encoding lacks a field that is asked for.
  SmallVector<int64_t, 9> fields(ImageEncoding Encoding) const {
    const int64_t Unnormalized = !R.HasSampler || Sources[End - 3].getImm(), Tfe = Status & 1,
                  Lwe = Status >> 1;
    const int64_t IsArray = Dims[R.Dim].IsArray, R128 = 0;
    using Fields = SmallVector<int64_t, 9>;
    if (Encoding == ImageEncoding::Gfx12 && !R.HasSampler && !R.Gathers)
      return Lwe && !Tfe ? Fields() : Fields{Dmask, R.Dim, CachePolicy, R128, A16, Tfe, D16};
    if (Encoding >= ImageEncoding::Gfx10)
      return {Dmask, R.Dim, Unnormalized, CachePolicy, R128, A16, Tfe, Lwe, D16};
    // gfx9 took the bit for a short descriptor to mean 16-bit addresses.
    const int64_t Shared = B.G.has(HasR128A16) ? A16 : R128;
    if (Encoding == ImageEncoding::Gfx90a)
      return Tfe ? Fields() : Fields{Dmask, Unnormalized, CachePolicy, Shared, Lwe, IsArray, D16};
    return {Dmask, Unnormalized, CachePolicy, Shared, Tfe, Lwe, IsArray, D16};
  }

  /// Returns nothing if the GPU has no such instruction.
  std::optional<Words> emit(unsigned FirstAddress, unsigned DataWords, Parts Data) {
    const Words Addresses = packAddresses(FirstAddress);
    const std::optional<ImageForm> Form = chooseForm(B, Stem, DataWords, Addresses.size());
    Words Descriptor = V.wordsOf(source(DescriptorIndex));
    const auto Fields = Form ? fields(Form->Encoding) : SmallVector<int64_t, 9>();
    if (Descriptor.size() != 8 || !hasImageStem(B.G, Stem))
      return std::nullopt;
    // gfx810 miscounts the registers of halves.
    const StringRef Cause =
        Addresses.empty()                                              ? "these 16-bit addresses"
        : Form && Status && (Fields.empty() || uint64_t(Status) > 3)   ? "this request for a status"
        : D16 && (Writes || R.Gathers) && B.G.has(HasImageStoreD16Bug) ? "16-bit channels"
                                                                       : "";
    if (!Cause.empty() || Fields.empty()) {
      L.refuse(Cause);
      return std::nullopt;
    }
    Words Descriptors{B.tuple(Descriptor)};
    if (R.HasSampler)
      Descriptors.push_back(V.whole(source(DescriptorIndex + 1)));
    const MachineInstrBuilder New = start(B, MI, *Form, Data, Addresses, Descriptors);
    for (int64_t Field : Fields)
      New.addImm(Field);
    return numResults(*New) ? B.untuple(New.getReg(0)) : Words();
  }

  Outcome atomic() {
    const Register Result = resultOf(MI);
    const bool Compares = Stem == ImageStem::ATOMIC_CMPSWAP;
    Words Data = V.wordsOf(source(0));
    if (Compares)
      append_range(Data, V.wordsOf(source(1)));
    const bool Returns = !B.MRI.use_nodbg_empty(Result);
    Stem = Returns ? Stem : R.Variant;
    CachePolicy = (CachePolicy & ~1) | Returns;
    Dmask = lowMask(Data.size());
    const std::optional<Words> Old =
        bitsOf(B.typeOf(Result)) % 32 ? std::nullopt : emit(1 + Compares, Data.size(), Data);
    if (Old && Returns)
      V.defineWords(Result, B.typeOf(Result), *Old);
    return Old ? Outcome::Done : Outcome::Unsupported;
  }

  Outcome store() {
    const Channels C(B.G, V.typeOf(source(0)));
    D16 = C.AreHalves;
    Dmask = Sources[1].getImm() & 15;
    Words Data = C.toRegisters(V, source(0));
    Data.resize(std::max(C.wordsFor(popcount(uint64_t(Dmask))), 1U), B.undef(S32));
    return C.Count && emit(2, Data.size(), Data) ? Outcome::Done : Outcome::Unsupported;
  }

  Outcome load() {
    Dmask = Sources[0].getImm() & 15;
    if (!NumResults)
      return emit(1, 0, {}) ? Outcome::Done : Outcome::Unsupported;
    const Channels C(B.G, B.typeOf(resultOf(MI)));
    D16 = C.AreHalves;
    if (!C.Count || NumResults > 2)
      return Outcome::Unsupported;
    if (R.Gathers && !isPowerOf2_64(Dmask))
      return L.refuse("a dmask that is not one channel");
    // The hardware always returns at least one channel before the status.
    if (Status && !Dmask)
      Dmask = 1;
    std::optional<Words> W = Words();
    if (Dmask)
      W = emit(1, C.wordsFor(R.Gathers ? 4 : popcount(uint64_t(Dmask))) + (Status != 0), {});
    if (!W)
      return Outcome::Unsupported;
    const Register Failed = Status ? W->pop_back_val() : B.undef(S32);
    if (NumResults == 2)
      V.define(resultOf(MI, 1), S32, Failed);
    C.define(B, V, resultOf(MI), *W);
    return Outcome::Done;
  }

public:
  ImageAccess(Legalizer &L, MachineInstr &MI) : L(L), MI(MI) {}
  Outcome legalize() {
    if (Writes && Status)
      return L.refuse("a request for a status");
    return IsAtomic ? atomic() : Writes ? store() : load();
  }
};

} // namespace

Outcome Legalizer::image(MachineInstr &MI) { return ImageAccess(*this, MI).legalize(); }

Outcome Legalizer::ray(MachineInstr &MI) {
  using namespace ImageStem;
  const unsigned NumResults = numResults(MI), Last = sourcesOf(MI).size() - 1;
  const bool IsPlain = NumResults == 1;
  const bool A16 = IsPlain && V.shapeOf(sourceAt(MI, Last - 1)).Bits == 16;
  Words Addresses;
  for (unsigned I = 0; I < (A16 ? Last - 2 : Last); ++I) {
    append_range(Addresses, V.wordsOf(sourceAt(MI, I)));
    if (const unsigned Bits = bitsOf(V.typeOf(sourceAt(MI, I))); Bits < 32)
      Addresses.back() = B.zeroExtend(Addresses.back(), Bits);
  }
  if (A16) {
    // gfx10 packs the direction and then its inverse; later GPUs pair each component with its own.
    Words Halves = V.elementsOf(sourceAt(MI, Last - 2));
    append_range(Halves, V.elementsOf(sourceAt(MI, Last - 1)));
    for (size_t I = 0; I < 3; ++I)
      Addresses.push_back(B.G.has(HasGfx11Insts) ? B.pack(Halves[I], Halves[I + 3])
                                                 : B.pack(Halves[2 * I], Halves[(2 * I) + 1]));
  }
  constexpr uint16_t Stems[2][2] = {{BVH_INTERSECT_RAY, BVH_INTERSECT_RAY_a16},
                                    {BVH64_INTERSECT_RAY, BVH64_INTERSECT_RAY_a16}};
  const uint16_t Stem = IsPlain ? Stems[bitsOf(V.typeOf(sourceAt(MI, 0))) == 64][A16]
                        : opOf(MI) == AMDGCN(image_bvh8_intersect_ray) ? BVH8_INTERSECT_RAY
                                                                       : BVH_DUAL_INTERSECT_RAY;
  const std::optional<ImageForm> Form = chooseForm(B, Stem, 0, 0);
  if (!Form || !hasImageStem(B.G, Stem))
    return Outcome::Unsupported;
  const MachineInstrBuilder New =
      start(B, MI, *Form, {}, Addresses, V.whole(sourceAt(MI, Last))).addImm(A16);
  for (unsigned I = 0; I < NumResults; ++I)
    V.defineWords(resultOf(MI, I), B.typeOf(resultOf(MI, I)), B.untuple(New.getReg(I)));
  return Outcome::Done;
}
