// What a whole wave does to LDS and GDS at once: append and consume, ordered counts, and global
// wave synchronization. No wave waits for another; what it asked is recorded.

#include "sim/isa/Digest.h"
#include "sim/isa/InstructionSet.h"

using namespace llvm;

namespace wavesel::sim {

static unsigned offsetField(const Syntax &S) { return S.firstWord() & 0xffff; }

static U32 firstActive(const Wave &W, unsigned Register) {
  return W.Vectors[Register][W.exec() ? llvm::countr_zero(W.exec()) : 0];
}

/// Adds or subtracts the number of active lanes, which all get the old count.
static Action bindCount(Syntax &S, int Step) {
  S.take("offset");
  return [Step, To = S.vectorRegister(0), Offset = offsetField(S), InGds = S.flag("gds")](Wave &W) {
    if (!W.exec())
      return;
    Space In = InGds ? Space::Global : Space::Shared;
    U64 Address = (InGds ? GdsAddress : 0) + (W.Scalars[reg::M0] & 0xffff) + Offset;
    U32 Old = 0;
    W.load(In, Address, 0, &Old, sizeof Old);
    U32 New = Old + Step * llvm::popcount(W.exec());
    W.store(In, Address, 0, &New, sizeof New);
    W.forActiveLanes([&](unsigned Lane) { W.Vectors[To][Lane] = Old; });
  };
}

/// The offset field holds the counter and the operation. Only ordered counts look at M0.
static Action bindGlobalCounter(Syntax &S, const Gpu &) {
  S.ignoreModifiers();
  return [To = S.vectorRegisters(0), From = S.vectorRegister(1),
          UsesM0 = S.mnemonic().contains("ordered"),
          Counter = Digest().addText(S.mnemonic()).add(offsetField(S))](Wave &W) {
    Digest Asked = Counter.with(UsesM0 ? W.Scalars[reg::M0] : 0);
    if (W.exec())
      W.record(Effect::GlobalSync, 0, Asked.bits(), 0, firstActive(W, From));
    W.forActiveLanes([&](unsigned Lane) {
      for (auto [Position, Register] : enumerate(To))
        W.Vectors[Register][Lane] = Asked.with(Position).word();
    });
  };
}

static Action bindSync(Syntax &S, const Gpu &) {
  constexpr unsigned NumResources = 64;
  S.ignoreModifiers();
  std::optional<unsigned> From;
  if (S.operands().size() == 1 && S.operands()[0].Kind == Operand::Vector)
    From = S.vectorRegister(0);
  return [From, Offset = offsetField(S), Operation = Digest().addText(S.mnemonic())](Wave &W) {
    unsigned Resource = ((W.Scalars[reg::M0] >> 16) + Offset) % NumResources;
    W.record(Effect::GlobalSync, 0, Operation.bits(), Resource, From ? firstActive(W, *From) : 0);
  };
}

void addCounters(InstructionSet &Set) {
  Set.add("ds_append", [](Syntax &S, const Gpu &) { return bindCount(S, 1); });
  Set.add("ds_consume", [](Syntax &S, const Gpu &) { return bindCount(S, -1); });
  Set.add("ds_ordered_count ds_{add,sub}_gs_reg_rtn", bindGlobalCounter);
  Set.add("ds_gws_{init,barrier,sema_v,sema_p,sema_br,sema_release_all}", bindSync);
}

} // namespace wavesel::sim
