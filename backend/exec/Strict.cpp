// A strict mode covers all that a marked value is computed from, up to a `set.inactive`.

#include "backend/exec/Modes.h"

using namespace wavesel;
using namespace wavesel::backend;

namespace {

class Marker {
  Program &P;
  std::vector<uint32_t> Marked; ///< The modes of each cell.
  SmallVector<std::pair<CellId, uint32_t>> Work;

  void push(const Operand &Use, uint32_t Mode) {
    for (const CellId C : Use.cells())
      if (P.isDefined(C) && !P.groupOf(C).IsPinned && !(Marked[C] & Mode)) {
        Marked[C] |= Mode;
        Work.emplace_back(C, Mode);
      }
  }

  void followEdges(const Instr &Begin, CellId Arriving, uint32_t Mode) {
    for (const BlockId Pred : P.Blocks[Begin.Block].Preds)
      for (const Operand &Leaving : P.uses(P.Instrs[P.Blocks[Pred].Order.back()]))
        if (P.Cells[Leaving.First].Group == P.Cells[Arriving].Group)
          push(Leaving, Mode);
  }

  void follow(CellId C, uint32_t Mode) {
    Instr &Def = P.Instrs[P.Cells[C].Def];
    if (Def.Kind == Instr::Begin)
      return followEdges(Def, C, Mode);
    if (Def.Kind == Instr::Move && P.Cells[C].In == Sgprs) {
      for (const auto [To, From] : zip(P.defs(Def), P.uses(Def)))
        if (C - To.First < To.Count)
          push(From, Mode);
      return;
    }
    if (Def.Kind == Instr::Move && Def.is(IsBoundary))
      return P.decline("a value passes through a phi in a strict mode");
    mark(P.Cells[C].Def, Mode);
  }

  void mark(InstrId Id, uint32_t Mode) {
    Instr &Def = P.Instrs[Id];
    // A `set.inactive` and a parameter load have their mode by themselves.
    if (Def.is(NeedsExact | WritesExec | IsCall | Mode) ||
        (Def.MI && Def.is(LikesQuads) && Def.is(InStrictWave)))
      return;
    Def.Traits |= Mode;
    for (const Operand &Use : P.uses(Def))
      push(Use, Mode);
    // Nothing has moved yet, so a block's instructions are numbered in their order.
    constexpr std::pair<uint32_t, uint32_t> Fixed[] = {
        {ReadsScc, WritesScc}, {ReadsVcc, WritesVcc}, {ReadsM0, WritesM0}};
    for (const auto &[Reads, Writes] : Fixed)
      for (InstrId At = Id; Def.is(Reads) && At && P.Instrs[At - 1].Block == Def.Block; --At)
        if (P.Instrs[At - 1].is(Writes)) {
          mark(At - 1, Mode);
          break;
        }
  }

public:
  explicit Marker(Program &P) : P(P), Marked(P.Cells.size()) {}

  void run() {
    constexpr unsigned InactiveAt = 4;
    for (const Instr &I : P.Instrs)
      for (const Operand &Use : P.uses(I))
        if (I.is(EndsStrictWave) || (I.is(InStrictWave) && Use.Index == InactiveAt))
          push(Use, InStrictWave);
        else if (I.is(EndsStrictQuads))
          push(Use, InStrictQuads);
    while (!Work.empty()) {
      const auto [C, Mode] = Work.pop_back_val();
      follow(C, Mode);
    }
  }
};

} // namespace

void backend::markStrictModes(Program &P) {
  constexpr uint32_t Strict = InStrictWave | InStrictQuads;
  if (none_of(P.Instrs,
              [](const Instr &I) { return I.is(Strict | EndsStrictWave | EndsStrictQuads); }))
    return;
  if (!P.isEntryPoint())
    return P.decline("it writes inactive lanes, which its caller may need");
  Marker(P).run();
  for (const Instr &I : P.Instrs)
    for (const Operand &Def : I.is(Strict) ? P.defs(I) : MutableArrayRef<Operand>())
      if (P.Cells[Def.First].In != Sgprs) {
        P.groupOf(Def.First).IsWholeWave = true;
        for (const CellId C : Def.cells())
          P.Cells[C].StaysInRegister = true;
      }
}
