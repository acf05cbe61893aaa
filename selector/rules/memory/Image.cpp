// Image and ray instructions. The legalizer has laid out their operands; what is known only now is
// which channels are used.

#include "gisel/target/Resources.h"
#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

MachineInstr &emitImage(Selector &S, MachineInstr &MI, ImageForm Form, ArrayRef<Register> Results,
                        ArrayRef<int64_t> Fields) {
  SmallVector<Source, 16> Srcs;
  const ImageView Access(MI);
  for (const MachineOperand &Value : Access.values())
    Srcs.push_back(S.source(Value.getReg()));
  Register Pair;
  if (S.G.has(HasVgprAlign2) && Form.AddressWords == 1) {
    Source &Address = Srcs[Access.dataAndAddresses().size() - 1];
    Address = S.evenAligned(Address);
    Pair = Address.Reg;
  }
  MachineInstr &New = S.emit(Form.opcode(), Results, Srcs, Fields);
  if (Pair)
    New.addOperand(MachineOperand::CreateReg(Pair, /*isDef=*/false, /*isImp=*/true));
  New.cloneMemRefs(S.MF, MI);
  return New;
}

bool image(Selector &S, MachineInstr &MI) {
  const ImageView Access(MI);
  SmallVector<Register, 3> Results;
  for (unsigned I = 0, E = numResults(MI); I < E; ++I)
    Results.push_back(resultOf(MI, I));
  emitImage(S, MI, Access.form(), Results, Access.fields());
  return true;
}

bool narrowDmask(Selector &S, MachineInstr &MI) {
  const Resource &R = resourceOf(opOf(MI));
  const bool Writes = !MI.memoperands_empty() && (*MI.memoperands_begin())->isStore();
  if (R.Family != Resource::Image || R.Gathers || Writes || !numResults(MI))
    return false;
  const Register Result = resultOf(MI);
  const ImageView Access(MI);
  ImageForm Form = Access.form();
  SmallVector<int64_t, 9> Fields = Access.fields();
  // Packed halves are dropped two at a time. The last field says whether these are halves.
  const unsigned PerWord = Fields.back() && !S.G.has(HasUnpackedD16Vmem) ? 2 : 1;
  const unsigned DataWords = divideCeil(popcount(uint64_t(Fields[0])), PerWord);
  uint32_t Kept = S.usedWords(Result) | (lowMask(Form.DataWords) & ~lowMask(DataWords));
  if (!(Kept & lowMask(DataWords)))
    Kept |= 1;
  if (Kept == lowMask(Form.DataWords))
    return false;

  int64_t Dmask = 0;
  for (unsigned Channel = 0, Position = 0; Channel < 4; ++Channel)
    if (Fields[0] >> Channel & 1 && Kept >> (Position++ / PerWord) & 1)
      Dmask |= 1 << Channel;
  Fields[0] = Dmask;
  SmallVector<Source, 5> Words(Form.DataWords, Source::undefined());
  Form.DataWords = popcount(Kept);
  if (!Form.opcode())
    return false;
  const Source Narrow = S.of(resultOf(emitImage(S, MI, Form, {}, Fields)));
  for (unsigned I = 0, Next = 0; I < Words.size(); ++I)
    if (Kept >> I & 1)
      Words[I] = S.wordsOf(Narrow, Next++);
  S.redefine(Result, Words);
  return true;
}

constexpr Rule Folds[] = {
    {"narrow-dmask", AnyImage, Any, Unit::Either, narrowDmask, HasImageInsts}};
constexpr Rule Required[] = {{"image", AnyImage, Any, Unit::Either, image, HasImageInsts}};

} // namespace

ArrayRef<Rule> wavesel::imageFolds() { return Folds; }
ArrayRef<Rule> wavesel::imageRules() { return Required; }
