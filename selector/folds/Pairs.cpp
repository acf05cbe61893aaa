// Packed arithmetic on two floats, of which only one is wanted.

#include "selector/core/Rules.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace wavesel;

namespace {

Source laneOf(Selector &S, Register Pair, unsigned Lane) {
  if (const MachineInstr *Built = S.match(Pair, G_BUILD_VECTOR))
    return S.floatSource(regAt(*Built, 1 + Lane));
  return S.wordsOf(S.source(Pair), Lane);
}

bool oneLane(Selector &S, MachineInstr &MI) {
  const Register Result = regAt(MI, 0);
  const uint32_t Used = S.usedWords(Result);
  if (Used == 3)
    return false;
  const MachineInstr *Product = nullptr;
  SmallVector<Register, 3> Terms =
      map_to_vector<3>(MI.uses(), std::mem_fn(&MachineOperand::getReg));
  for (unsigned Side : {1, 0})
    if (const MachineInstr *Def =
            MI.getOpcode() == G_FADD ? S.matchOnly(Terms[Side], G_FMUL) : nullptr;
        Def && !Product && (Def->getFlags() & MI.getFlags() & MachineInstr::FmContract)) {
      Product = Def;
      Terms = {regAt(*Def, 1), regAt(*Def, 2), Terms[1 - Side]};
    }
  const unsigned Opcode = S.G.find(Product ? G_FMA : MI.getOpcode(), B32)->Vector.Opcode;
  const unsigned Lane = Used == 2;
  auto Srcs = map_to_vector<3>(Terms, [&](Register R) { return laneOf(S, R, Lane); });
  if (!Srcs[1].isVector())
    std::swap(Srcs[0], Srcs[1]);
  Source Lanes[] = {Source::undefined(), Source::undefined()};
  Lanes[Lane] = S.make(Opcode, Srcs);
  S.redefine(Result, Lanes);
  return true;
}

// clang-format off
constexpr Rule Table[] = {
  {"one-lane", G_FADD, V2B32, Unit::Vector, oneLane, HasPackedFp32Ops},
  {"one-lane", G_FMUL, V2B32, Unit::Vector, oneLane, HasPackedFp32Ops},
  {"one-lane", G_FMA,  V2B32, Unit::Vector, oneLane, HasPackedFp32Ops},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::pairFolds() { return Table; }
