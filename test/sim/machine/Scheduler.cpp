// Workgroups run one after another, and each wave runs until it ends or waits. So the order of
// memory accesses does not depend on how many instructions a compiler put between them.

#include "test/sim/machine/Scheduler.h"

#include "test/sim/isa/Decoder.h"
#include "test/sim/isa/Trace.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace wavesel::sim {
namespace {

using Status = Wave::Status;

// A wave that runs this long may be spinning on another one's store.
constexpr uint64_t TimeSlice = 1 << 22;
// Starting a wave takes about as long as this many instructions; the budget bounds that too.
constexpr uint64_t StepsPerWaveStart = 16;

class Scheduler {
public:
  Scheduler(const Dispatch &D, const CodeObject &Object, Decoder &Code)
      : D(D), Object(Object), Code(Code), Shared(alignTo(D.SharedSize, 16)) {}

  Error runGroup(const Extent &Index);

  Counts Executed;

private:
  std::optional<unsigned> tracedLane(const Workgroup &Group, unsigned Number) const;
  void runWave(Wave &W, std::optional<unsigned> TracedLane);
  Error report(const Wave &W, const Workgroup &Group, unsigned Number);

  const Dispatch &D;
  const CodeObject &Object;
  Decoder &Code;
  std::vector<uint8_t> Shared;
  std::vector<Wave> Waves;
  uint64_t Steps = 0;
};

std::optional<unsigned> Scheduler::tracedLane(const Workgroup &Group, unsigned Number) const {
  if (!D.Options.Trace)
    return std::nullopt;
  uint64_t Rest = D.Options.TracedItem;
  unsigned Flat = 0, Stride = 1;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    uint32_t Id = Rest % D.What.GridSize[Axis];
    Rest /= D.What.GridSize[Axis];
    if (Id / D.What.GroupSize[Axis] != Group.Index[Axis])
      return std::nullopt;
    Flat += Id % D.What.GroupSize[Axis] * Stride;
    Stride *= Group.Size[Axis];
  }
  if (Rest || Flat / D.K.Lanes != Number)
    return std::nullopt;
  return Flat % D.K.Lanes;
}

/// After a fault, the wave's PC is that of the guilty instruction.
void Scheduler::runWave(Wave &W, std::optional<unsigned> TracedLane) {
  W.Turn = Steps;
  for (uint64_t End = Steps + TimeSlice; W.State == Status::Running && Steps < End;) {
    uint64_t Pc = W.Pc;
    Instruction *I = Code.at(Pc);
    if (!I)
      return W.fault("control left the code");
    if (++Steps > D.Options.StepBudget)
      return W.fault(formatv("ran past the budget of {0} steps", D.Options.StepBudget));
    if (I->VgprsNeeded > W.NumVgprs)
      return W.fault(formatv("the kernel was given only {0} vector registers", W.NumVgprs));
    ++I->Executions;
    ++Executed[I->RunsOn];
    bool WasActive = TracedLane && W.isActive(*TracedLane);
    W.Clock = Steps;
    W.Pc += I->Size;
    I->Run(W);
    if (TracedLane && (WasActive || !I->isPerLane()))
      trace(*D.Options.Trace, Object.describe(Pc), *I, W, *TracedLane);
    if (W.State == Status::Faulted)
      W.Pc = Pc;
  }
}

Error Scheduler::report(const Wave &W, const Workgroup &Group, unsigned Number) {
  const Instruction *I = Code.at(W.Pc);
  return createStringError(formatv("{0} ({1}), wave {2} of workgroup {3},{4},{5}: {6}",
                                   Object.describe(W.Pc), I ? I->Text : "no instruction", Number,
                                   Group.Index[0], Group.Index[1], Group.Index[2], W.Fault));
}

Error Scheduler::runGroup(const Extent &Index) {
  Workgroup Group{Index, D.What.GroupSize};
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Group.Size[Axis] =
        std::min(Group.Size[Axis], D.What.GridSize[Axis] - Index[Axis] * Group.Size[Axis]);
  D.clear(Shared);
  Waves.resize(divideCeil(Group.items(), D.K.Lanes));
  for (auto [Number, W] : enumerate(Waves)) {
    D.startWave(W, Group, Number);
    W.Shared = Shared;
    Steps += StepsPerWaveStart;
  }

  auto Any = [&](Status State) {
    return is_contained(map_range(Waves, [](const Wave &W) { return W.State; }), State);
  };
  while (Any(Status::Running)) {
    for (auto [Number, W] : enumerate(Waves)) {
      runWave(W, tracedLane(Group, Number));
      if (W.State == Status::Faulted)
        return report(W, Group, Number);
      if (W.State == Status::Yielding)
        W.State = Status::Running;
    }
    // A barrier does not wait for waves that have ended.
    if (!Any(Status::Running))
      for (Wave &W : Waves)
        if (W.State == Status::AtBarrier)
          W.State = Status::Running;
  }
  return Error::success();
}

} // namespace

Expected<Counts> runWorkgroups(const Dispatch &D, const CodeObject &Object, Decoder &Code) {
  auto Groups = [&](unsigned Axis) {
    return divideCeil(D.What.GridSize[Axis], D.What.GroupSize[Axis]);
  };
  Scheduler S(D, Object, Code);
  for (uint32_t Z = 0; Z < Groups(2); ++Z)
    for (uint32_t Y = 0; Y < Groups(1); ++Y)
      for (uint32_t X = 0; X < Groups(0); ++X)
        if (Error Failure = S.runGroup({X, Y, Z}))
          return Failure;
  return S.Executed;
}

} // namespace wavesel::sim
