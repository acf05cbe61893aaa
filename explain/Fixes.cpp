// Chooses a fix. A chain shows one way to one root, but a fix is offered only if it cuts them all.

#include "explain/Findings.h"

#include "gisel/target/Memory.h"

using namespace wavesel;

/// How many lines a search may visit, and how many a fix may name.
constexpr unsigned SearchLimit = 256, MostNames = 4;

static bool needsOnlyArguments(const Snapshot &S, unsigned Line) {
  SmallSetVector<unsigned, 16> Inputs;
  Inputs.insert(Line);
  for (size_t I = 0; I < Inputs.size(); ++I) {
    const Fact &Own = S.Facts[Inputs[I]];
    if (I == SearchLimit || (Own.Kind != Fact::Argument && (!Own.IsPure || Own.Operands.empty())))
      return false;
    Inputs.insert_range(Own.Operands);
  }
  return true;
}

Fix wavesel::fixRoot(const Causes &C, unsigned Line, const Link &Step) {
  const Fact &Own = C.S.Facts[Line];
  const bool HasScalarOperands =
      all_of(Own.Operands, [&](unsigned Operand) { return C[Operand].At == Level::Scalar; });
  auto If = [&](bool Helps, Remedy What) { return Helps ? Fix{What, {Line}} : Fix(); };
  switch (Step.Why) {
  case Motive::Argument:
    return If(Own.Kind == Fact::Argument, Remedy::Inreg);
  case Motive::VectorOnly:
    return If(needsOnlyArguments(C.S, Line), Remedy::Precompute);
  case Motive::FlatLoad:
    return If(HasScalarOperands, Remedy::GlobalPointer);
  case Motive::BufferLoad:
    return If(HasScalarOperands && bytesOf(memoryOf(*Step.By)) >= 4, Remedy::ScalarBuffer);
  case Motive::Misaligned: {
    const MachineMemOperand &MMO = memoryOf(*Step.By);
    const MachineMemOperand Aligned(MachinePointerInfo(MMO.getAddrSpace()), MMO.getFlags(),
                                    MMO.getSize(), Align(4));
    return If(HasScalarOperands && isScalarSafe(C.G, Aligned), Remedy::Align);
  }
  case Motive::MaybeWritten:
    if (!HasScalarOperands || (Own.Base && C.S.Facts[*Own.Base].IsWritten))
      return {};
    if (Own.Base && C.S.Facts[*Own.Base].MayOverlap)
      return {Remedy::Restrict, {*Own.Base}};
    return {Remedy::Constant, {Line}};
  default:
    return {};
  }
}

/// Whether the line would be scalar if \p Operand and its peers were: control flow adds nothing.
static bool onlyInherits(const Causes &C, unsigned Line, unsigned Operand) {
  return C[Line].At == Level::Uniform ||
         (C.S.Facts[Line].Kind != Fact::Phi && !C.outlivesLoop(Operand, Line));
}

Fix wavesel::fixRoots(const Causes &C, ArrayRef<unsigned> Lines) {
  SmallSetVector<unsigned, 16> Reached(from_range, Lines);
  Fix Common;
  for (size_t I = 0; I < Reached.size(); ++I) {
    const unsigned Line = Reached[I];
    if (I == SearchLimit)
      return {};
    if (C[Line].Step.isInherited()) {
      auto Inputs = C.peersOf(Line);
      Inputs.push_back(*C[Line].Step.Cause);
      if (!all_of(Inputs, [&](unsigned Input) { return onlyInherits(C, Line, Input); }))
        return {};
      Reached.insert_range(Inputs);
      continue;
    }
    const auto [What, Targets] = fixRoot(C, Line, C[Line].Step);
    if (What == Remedy::None || (!Common.Lines.empty() && What != Common.What))
      return {};
    Common.What = What;
    if (!is_contained(Common.Lines, Targets[0]))
      Common.Lines.push_back(Targets[0]);
  }
  sort(Common.Lines);
  return Common.Lines.size() <= MostNames ? Common : Fix();
}

/// The nearest word that all of \p Line's trouble passes through, such as a descriptor's index. A
/// variable just behind it is better, if the two are uniform together.
static unsigned narrowest(const Causes &C, unsigned Line) {
  constexpr StringLiteral KeepsDifferences[] = {"add", "sub", "xor", "mul", "shl"};
  Id Word;
  for (unsigned Step = Line, Count = 0; Count < SearchLimit; ++Count) {
    const Fact &Own = C.S.Facts[Step];
    if (Own.Type == "i32" || Own.Type == "s32") {
      if (!C.S.E.Lines[Step].Variable.empty())
        return Step;
      Word = Word.value_or(Step);
    }
    const auto Peers = C.peersOf(Step);
    if ((Word && !is_contained(KeepsDifferences, Own.Operation)) || !C[Step].Step.isInherited() ||
        Peers.size() != 1 || !onlyInherits(C, Step, Peers[0]))
      break;
    Step = Peers[0];
  }
  return Word.value_or(Line);
}

Fix wavesel::fixRootsOrRead(const Causes &C, ArrayRef<unsigned> Lines, Remedy Read) {
  Fix Cure = fixRoots(C, Lines);
  if (Cure.What != Remedy::None)
    return Cure;
  Cure.What = Read;
  for (const unsigned Line : Lines) {
    const unsigned Word = narrowest(C, Line);
    // Lanes never agree on their own number.
    if (is_contained({"workitem.id.x", "mbcnt.lo", "mbcnt.hi"}, C.S.Facts[Word].Operation))
      return {};
    if (!is_contained(Cure.Lines, Word))
      Cure.Lines.push_back(Word);
  }
  return Cure;
}
