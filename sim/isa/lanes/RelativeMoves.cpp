// Moves whose registers are chosen by M0, and swaps. An index past the allocated registers reads
// the first register and writes nothing, as on the hardware.

#include "sim/isa/vector/VectorOperation.h"

using namespace llvm;

namespace wavesel::sim {

enum Relative : uint8_t { Source = 1, Destination = 2 };

static Action bindVectorMove(Syntax &S, unsigned Which) {
  VectorOperation Move = bindVectorOperands(*InstructionSet::get().findVectorRow("v_mov_b32"), S);
  return [Move, Which](Wave &W) {
    U64 From = Move.Sources[0].From.Index + U64{W.Scalars[reg::M0]};
    U64 To = Move.Destination + U64{W.Scalars[reg::M0]};
    VectorOperation Op = Move;
    if (Which & Source)
      Op.Sources[0].From.Index = From < W.NumVgprs ? From : 0;
    if (Which & Destination) {
      if (To >= W.NumVgprs)
        return;
      Op.Destination = To;
    }
    execute(Op, W);
  };
}

static Action bindScalarMove(Syntax &S, unsigned Bits, Relative Which) {
  if (Which == Source)
    return [To = S.scalarRegister(0), Base = S.scalarRegister(1), Bits](Wave &W) {
      U64 From = Base + U64{W.Scalars[reg::M0]};
      W.setScalar(To, Bits, W.scalar(From < reg::Vcc ? From : 0, Bits));
    };
  return [Base = S.scalarRegister(0), From = ScalarSource(S, 1, {static_cast<uint8_t>(Bits)}),
          Bits](Wave &W) {
    if (U64 To = Base + U64{W.Scalars[reg::M0]}; To + Bits / 32 <= reg::Vcc)
      W.setScalar(To, Bits, From.read(W));
  };
}

static void setBits(U32 &Word, U32 Mask, U32 Value) { Word = (Word & ~Mask) | (Value & Mask); }

/// While indexing is on, M0 holds the index in its low byte and the operands' enables from bit 12.
static void addIndexingMode(InstructionSet &Set) {
  Set.add("s_set_gpr_idx_on", [](Syntax &S, const Gpu &) -> Action {
    return [Index = ScalarSource(S, 0), Enables = S.firstWord() >> 8 & 15](Wave &W) {
      setBits(W.Scalars[reg::M0], 0xf0ff, Enables << 12 | (Index.read(W) & 0xff));
      W.Mode |= mode::IndexVgprs;
    };
  });
  Set.add("s_set_gpr_idx_idx", [](Syntax &S, const Gpu &) -> Action {
    return
        [Index = ScalarSource(S, 0)](Wave &W) { setBits(W.Scalars[reg::M0], 0xff, Index.read(W)); };
  });
  Set.add("s_set_gpr_idx_mode", [](Syntax &S, const Gpu &) -> Action {
    return
        [Enables = S.firstWord()](Wave &W) { setBits(W.Scalars[reg::M0], 0xf000, Enables << 12); };
  });
  Set.add("s_set_gpr_idx_off", [](Syntax &, const Gpu &) -> Action {
    return [](Wave &W) { W.Mode &= ~mode::IndexVgprs; };
  });
}

static Action bindSwap(Syntax &S, U32 Mask) {
  return [A = S.vectorRegister(0), B = S.vectorRegister(1), ShiftA = S.operand(0).HighHalf * 16,
          ShiftB = S.operand(1).HighHalf * 16, Mask](Wave &W) {
    W.forActiveLanes([&](unsigned Lane) {
      U32 Difference = (W.Vectors[A][Lane] >> ShiftA ^ W.Vectors[B][Lane] >> ShiftB) & Mask;
      W.Vectors[A][Lane] ^= Difference << ShiftA;
      W.Vectors[B][Lane] ^= Difference << ShiftB;
    });
  };
}

void addRelativeMoves(InstructionSet &Set) {
  Set.add("v_movrels_b32", [](Syntax &S, const Gpu &) { return bindVectorMove(S, Source); });
  Set.add("v_movreld_b32", [](Syntax &S, const Gpu &) { return bindVectorMove(S, Destination); });
  Set.add("v_movrelsd_b32",
          [](Syntax &S, const Gpu &) { return bindVectorMove(S, Source | Destination); });
  for (unsigned Bits : {32, 64}) {
    Set.add("s_movrels_b" + Twine(Bits),
            [Bits](Syntax &S, const Gpu &) { return bindScalarMove(S, Bits, Source); });
    Set.add("s_movreld_b" + Twine(Bits),
            [Bits](Syntax &S, const Gpu &) { return bindScalarMove(S, Bits, Destination); });
  }
  addIndexingMode(Set);
  Set.add("v_swap_b32", [](Syntax &S, const Gpu &) { return bindSwap(S, UINT32_MAX); });
  Set.add("v_swap_b16", [](Syntax &S, const Gpu &) { return bindSwap(S, UINT16_MAX); });
}

} // namespace wavesel::sim
