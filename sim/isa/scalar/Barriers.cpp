// A wave among the others of its workgroup: its number, the barrier that holds it back, and named
// barriers, whose use is only recorded.

#include "sim/isa/Digest.h"
#include "sim/isa/InstructionSet.h"

using namespace llvm;

namespace wavesel::sim {

static unsigned numberInGroup(const Wave &W) {
  constexpr unsigned MostItems = 1024;
  return W.FirstItem % MostItems / W.Lanes;
}

/// The operand is the barrier's number. In M0, the high half may hold a count of members.
static Action bindRequest(Syntax &S, const Gpu &) {
  constexpr U64 WholeGroup = -1;
  // A split barrier may as well be arrived at when it is waited for.
  if (!S.operands().empty() && S.operand(0).isConstant() && S.operand(0).Value == WholeGroup)
    return [](Wave &) {};
  return [Barrier = S.operands().empty() ? ScalarSource() : ScalarSource(S, 0),
          Operation = Digest().addText(S.mnemonic())](Wave &W) {
    W.record(Effect::GlobalSync, 0, Operation.bits(), 0, Barrier.read(W));
  };
}

void addBarriers(InstructionSet &Set) {
  Set.add("s_barrier{,_wait}", [](Syntax &, const Gpu &) -> Action {
    return [](Wave &W) { W.State = Wave::Status::AtBarrier; };
  });
  Set.add("s_barrier_{init,join,leave,signal}", bindRequest);
  // Waves run in the order of their numbers.
  Set.add("s_barrier_signal_isfirst", [](Syntax &, const Gpu &) -> Action {
    return [](Wave &W) { W.Scalars[reg::Scc] = numberInGroup(W) == 0; };
  });
  Set.add("s_get_barrier_state", [](Syntax &S, const Gpu &) -> Action {
    return [To = S.scalarRegister(0), Barrier = ScalarSource(S, 1)](Wave &W) {
      W.setScalar(To, 32, Digest().add(Barrier.read(W)).word());
    };
  });
  Set.add("s_get_waveid_in_workgroup", [](Syntax &S, const Gpu &) -> Action {
    return [To = S.scalarRegister(0)](Wave &W) { W.setScalar(To, 32, numberInGroup(W)); };
  });
}

} // namespace wavesel::sim
