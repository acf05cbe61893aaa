// Image and ray instructions. The legalizer has laid out their operands; what is known only now is
// which channels are used.

#include "gisel/target/Resources.h"
#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

MachineInstr &emitImage(Selector &S, MachineInstr &MI, ImageForm Form, ArrayRef<Register> Results,
                        ArrayRef<int64_t> Fields) {
  SmallVector<Source, 16> Srcs;
  for (unsigned I = firstSource(MI), End = firstField(MI); I < End; ++I)
    Srcs.push_back(S.source(regAt(MI, I)));
  Register Pair;
  if (S.G.has(HasVgprAlign2) && Form.AddressWords == 1) {
    Source &Address = Srcs.end()[-1 - int(resourceOf(opOf(MI)).scalarOperands())];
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
  const unsigned End = firstField(MI);
  SmallVector<Register, 3> Results;
  for (unsigned I = 0, E = numResults(MI); I < E; ++I)
    Results.push_back(regAt(MI, I));
  emitImage(S, MI, ImageForm::unpack(MI.getOperand(End).getImm()), Results,
            immediatesOf(MI, End + 1));
  return true;
}

bool narrowDmask(Selector &S, MachineInstr &MI) {
  const Resource &R = resourceOf(opOf(MI));
  const bool Writes = !MI.memoperands_empty() && (*MI.memoperands_begin())->isStore();
  if (R.Family != Resource::Image || R.Gathers || Writes || !numResults(MI))
    return false;
  const Register Result = regAt(MI, 0);
  const unsigned End = firstField(MI);
  ImageForm Form = ImageForm::unpack(MI.getOperand(End).getImm());
  SmallVector<int64_t, 9> Fields = immediatesOf(MI, End + 1);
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
  const Source Narrow = S.of(regAt(emitImage(S, MI, Form, {}, Fields), 0));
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
