// The wavesel-guard-shortest-ways pass. LLVM searches backwards for the cause of a hazard, and
// visits each block once, so it may count the wait states of a long way and miss a short one. And
// where ways lead to different products, it waits only for the one that it found last. So this asks
// LLVM again, with only some of the shortest ways in the lists that it follows.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"
#include "guards/mir/WaitStates.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/ScheduleHazardRecognizer.h"

#include <queue>

using namespace wavesel;

namespace {

/// As LLVM counts them.
unsigned countedStates(const MachineInstr &MI) {
  return MI.isInlineAsm() ? 0 : MI.isBranch() ? 1 : statesOf(MI);
}

/// The fewest that LLVM may have counted, since it adds the nops while it searches.
unsigned statesBeforeNops(const MachineInstr &MI) {
  return MI.getOpcode() == S_NOP ? 0 : countedStates(MI);
}

/// Ways to the start of a root block, as each block's next on its way.
struct Ways {
  MachineBasicBlock &Root;
  SmallMapVector<MachineBasicBlock *, MachineBasicBlock *, 16> NextOf{};
  /// Whether some block has a second way.
  bool Meet = false;
  /// The dot products and instructions of the matrix unit on the ways, by block.
  SmallMapVector<MachineBasicBlock *, SmallVector<MachineInstr *>, 4> Products{};

  /// Calls \p Search while the other ways are hidden. A block that LLVM visits anyway stands in
  /// for each.
  void followOnly(function_ref<void()> Search) const {
    SmallVector<std::pair<MachineBasicBlock **, MachineBasicBlock *>> Saved;
    auto Hide = [&](MachineBasicBlock *MBB, MachineBasicBlock *StandIn) {
      for (MachineBasicBlock *&From : MBB->predecessors()) {
        Saved.emplace_back(&From, From);
        if (NextOf.lookup(From) != MBB)
          From = StandIn;
      }
    };
    for (MachineBasicBlock *MBB : make_first_range(NextOf))
      if (MBB != &Root)
        Hide(MBB, MBB);
    // The way round a loop leads to the root's other predecessors too, and so must come last.
    MachineBasicBlock *Last = NextOf.contains(&Root) ? &Root : NextOf.front().first;
    while (NextOf.lookup(Last) != &Root)
      Last = NextOf.lookup(Last);
    Hide(&Root, Last);
    std::iter_swap(find(Root.predecessors(), Last), Root.pred_end() - 1);
    Search();
    for (const auto &[Place, From] : Saved)
      *Place = From;
  }

  /// The same for the way from \p First alone. Products further along it look like \p Harmless,
  /// since they would end the search, and a longer way may pass them by.
  void followFrom(MachineBasicBlock *First, const MCInstrDesc &Harmless,
                  function_ref<void()> Search) const {
    Ways One{Root};
    SmallVector<std::pair<MachineInstr *, const MCInstrDesc *>> Saved;
    for (MachineBasicBlock *At = First; (At = One.NextOf[At] = NextOf.lookup(At)) != &Root;)
      for (MachineInstr *MI : Products.lookup(At)) {
        Saved.emplace_back(MI, &MI->getDesc());
        MI->setDesc(Harmless);
      }
    One.followOnly(Search);
    for (const auto &[MI, Desc] : Saved)
      MI->setDesc(*Desc);
  }
};

/// The shortest way from each block that ends within \p Window wait states before \p Root.
Ways shortestWays(MachineBasicBlock &Root, unsigned Window, uint64_t ProductFlags,
                  unsigned (*Counts)(const MachineInstr &)) {
  Ways Found{Root};
  using Arrival = std::tuple<unsigned, int, MachineBasicBlock *>;
  std::priority_queue<Arrival, SmallVector<Arrival, 16>, std::greater<>> Starts;
  for (Starts.emplace(0, Root.getNumber(), &Root); !Starts.empty();) {
    const auto [States, Number, MBB] = Starts.top();
    Starts.pop();
    for (MachineBasicBlock *From : MBB->predecessors()) {
      const bool IsNew = Found.NextOf.try_emplace(From, MBB).second;
      Found.Meet |= !IsNew;
      unsigned ToStart = IsNew ? States : Window;
      for (auto At = From->instr_rbegin(); ToStart < Window && !At.isEnd(); ++At) {
        ToStart += Counts(*At);
        if (At->getDesc().TSFlags & ProductFlags)
          Found.Products[From].push_back(&*At);
      }
      if (ToStart < Window)
        Starts.emplace(ToStart, From->getNumber(), From);
    }
  }
  return Found;
}

/// How many wait states LLVM searches. It goes as far for a dot product as for a matrix product.
unsigned windowOf(const MachineFunction &MF, uint64_t ProductFlags) {
  constexpr unsigned AfterProducts = 20, Otherwise = 5;
  if (ProductFlags)
    for (const MachineBasicBlock &MBB : MF)
      for (const MachineInstr &MI : MBB.instrs())
        if (MI.getDesc().TSFlags & ProductFlags)
          return AfterProducts;
  return Otherwise;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  // Later GPUs have no hazard that wait states cure.
  if (MF.size() < 2 || G.has(HasGfx11Insts))
    return false;
  const uint64_t ProductFlags = G.has(HasMaiInsts) ? matrixUnitFlags(G.TII) | dotFlags(G.TII) : 0;
  const unsigned Window = windowOf(MF, ProductFlags);
  std::unique_ptr<ScheduleHazardRecognizer> Recognizer;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    const Ways Searched = shortestWays(MBB, Window, ProductFlags, statesBeforeNops);
    if (!Searched.Meet && Searched.Products.size() < 2)
      continue;
    if (!Recognizer)
      Recognizer.reset(G.TII.CreateTargetPostRAHazardRecognizer(MF));
    auto Pad = [&] {
      unsigned States = 0;
      for (auto At = MBB.instr_begin(); States < Window && !At.isEnd(); ++At) {
        const unsigned Missing = Recognizer->PreEmitNoops(&*At);
        insertNops(*At, Missing);
        Changed |= Missing != 0;
        States += Missing + countedStates(*At);
      }
    };
    const Ways All = shortestWays(MBB, Window, ProductFlags, countedStates);
    All.followOnly(Pad);
    if (All.Products.size() > 1)
      for (MachineBasicBlock *First : make_first_range(All.Products))
        All.followFrom(First, G.TII.get(S_ICACHE_INV), Pad);
  }
  return Changed;
}

using GuardShortestWaysPass = GuardPass<mend, Preserves::Cfg>;
RegisterPass<GuardShortestWaysPass> Registration("wavesel-guard-shortest-ways",
                                                 "wavesel hazard way guard");

} // namespace

Pass *wavesel::createGuardShortestWaysPass() { return new GuardShortestWaysPass; }
