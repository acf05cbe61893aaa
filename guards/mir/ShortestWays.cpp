// The wavesel-guard-shortest-ways pass. LLVM searches backwards for the cause of a hazard, and
// visits each block once, so it may count the wait states of a long way and miss a short one. Where
// ways differ, this asks LLVM again, with only the shortest to each block in the lists it follows.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

#include "llvm/CodeGen/ScheduleHazardRecognizer.h"

#include <queue>

using namespace wavesel;

namespace {

/// As LLVM counts them.
unsigned countedStates(const MachineInstr &MI) {
  return MI.isInlineAsm() ? 0 : MI.isBranch() ? 1 : statesOf(MI);
}

/// The blocks that end within some wait states before the root, each with its next on the way.
class Ways {
  struct Way {
    unsigned States;
    MachineBasicBlock *Next;
  };
  MachineBasicBlock &Root;
  SmallDenseMap<MachineBasicBlock *, Way, 16> Shortest;

public:
  bool Differ = false;

  Ways(MachineBasicBlock &Root, unsigned Window) : Root(Root) {
    using Arrival = std::tuple<unsigned, int, MachineBasicBlock *>;
    std::priority_queue<Arrival, SmallVector<Arrival, 16>, std::greater<>> Starts;
    for (Starts.emplace(0, Root.getNumber(), &Root); !Starts.empty();) {
      const auto [States, Number, MBB] = Starts.top();
      Starts.pop();
      for (MachineBasicBlock *From : MBB->predecessors()) {
        const auto [Known, IsNew] = Shortest.try_emplace(From, Way{States, MBB});
        Differ |= Known->second.States != States;
        unsigned ToStart = IsNew ? States : Window;
        for (auto At = From->instr_rbegin(); ToStart < Window && !At.isEnd(); ++At)
          ToStart += countedStates(*At);
        if (ToStart < Window)
          Starts.emplace(ToStart, From->getNumber(), From);
      }
    }
  }

  /// Calls \p Search while the other ways are hidden. A block stands in for the predecessors that
  /// it hides, since LLVM has been there by then.
  void followOnly(function_ref<void()> Search) {
    SmallVector<std::pair<MachineBasicBlock **, MachineBasicBlock *>> Saved;
    for (const auto &[MBB, Unused] : Shortest)
      for (MachineBasicBlock *&From : MBB->predecessors()) {
        Saved.emplace_back(&From, From);
        if (const auto Known = Shortest.find(From);
            Known == Shortest.end() || Known->second.Next != MBB)
          From = MBB;
      }
    // The way round a loop leads to the root's other predecessors too, and so must come last.
    if (MachineBasicBlock *Latch = &Root; Shortest.contains(Latch)) {
      while (Shortest[Latch].Next != &Root)
        Latch = Shortest[Latch].Next;
      std::iter_swap(find(Root.predecessors(), Latch), Root.pred_end() - 1);
    }
    Search();
    for (const auto &[Place, From] : Saved)
      *Place = From;
  }
};

/// The most wait states that any hazard in the function needs.
unsigned windowOf(const MachineFunction &MF) {
  constexpr unsigned AfterProducts = 20, Otherwise = 5;
  const TargetSubtargetInfo &ST = MF.getSubtarget();
  const uint64_t MatrixUnit = matrixUnitFlags(*ST.getInstrInfo());
  if (ST.hasFeature(HasMaiInsts))
    for (const MachineBasicBlock &MBB : MF)
      for (const MachineInstr &MI : MBB.instrs())
        if (MI.getDesc().TSFlags & MatrixUnit)
          return AfterProducts;
  return Otherwise;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  // Later GPUs have no hazard that wait states cure.
  if (MF.size() < 2 || G.has(HasGfx11Insts))
    return false;
  const unsigned Window = windowOf(MF);
  std::unique_ptr<ScheduleHazardRecognizer> Recognizer;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    Ways Before(MBB, Window);
    if (!Before.Differ)
      continue;
    if (!Recognizer)
      Recognizer.reset(G.TII.CreateTargetPostRAHazardRecognizer(MF));
    Before.followOnly([&] {
      unsigned States = 0;
      for (auto At = MBB.instr_begin(); States < Window && !At.isEnd(); ++At) {
        const unsigned Missing = Recognizer->PreEmitNoops(&*At);
        insertNops(*At, Missing);
        Changed |= Missing != 0;
        States += Missing + countedStates(*At);
      }
    });
  }
  return Changed;
}

using GuardShortestWaysPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardShortestWaysPass> Registration("wavesel-guard-shortest-ways",
                                                 "wavesel hazard way guard");

} // namespace

Pass *wavesel::createGuardShortestWaysPass() { return new GuardShortestWaysPass; }
