// Passes that keep DBG_VALUEs from changing the code. Several of LLVM's passes take them for
// instructions: phi elimination, si-wqm, and after allocation the scheduler and the hazard passes.

#include "gisel/Mir.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineFunctionPass.h"

using namespace wavesel;

namespace {

/// Does nothing to a function without debug information.
struct DebugPass : MachineFunctionPass {
  using MachineFunctionPass::MachineFunctionPass;
  virtual void run(MachineFunction &MF) = 0;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  bool runOnMachineFunction(MachineFunction &MF) override {
    if (MF.getFunction().getSubprogram())
      run(MF);
    return MF.getFunction().getSubprogram();
  }
};

/// The copy that replaces a block's last phi goes before the first reader, even if that is a
/// variable. So the variable moves to where the copy would go without it.
struct GuardDebugPass : DebugPass {
  static char ID;
  GuardDebugPass() : DebugPass(ID) {}

  void run(MachineFunction &MF) override {
    for (MachineBasicBlock &MBB : MF) {
      const auto Body = MBB.getFirstNonPHI();
      if (Body == MBB.begin())
        continue;
      const Register Phi = regAt(*std::prev(Body), 0);
      SmallVector<MachineInstr *, 2> Early;
      // How many of those came before each variable's last other value.
      SmallDenseMap<const DILocalVariable *, size_t> Superseded;
      auto Reader = Body;
      for (;
           Reader != MBB.end() && (Reader->isDebugInstr() || !Reader->readsRegister(Phi, nullptr));
           ++Reader)
        if (Reader->isDebugValue() && Reader->hasDebugOperandForReg(Phi))
          Early.push_back(&*Reader);
        else if (Reader->isDebugValue() && !Early.empty())
          Superseded[Reader->getDebugVariable()] = Early.size();
      auto To = Reader == MBB.end()      ? MBB.SkipPHIsAndLabels(MBB.begin())
                : Reader->isTerminator() ? MBB.getFirstTerminator()
                                         : Reader;
      // If the variable changes on the way, its first value is given up.
      for (auto [Index, Value] : enumerate(Early))
        if (Reader != MBB.end() && Index < Superseded.lookup(Value->getDebugVariable()))
          Value->setDebugValueUndef();
        else if (To == Value)
          ++To;
        else
          MBB.splice(To, &MBB, Value);
    }
  }
};

/// DBG_VALUEs that are out of the function, by the instruction or the block's start that they
/// follow.
struct Hidden : MachineFunction::Delegate {
  DenseMap<const void *, SmallVector<MachineInstr *, 2>> After;

  static const void *placeOf(const MachineInstr &MI) {
    return MI.getPrevNode() ? static_cast<const void *>(MI.getPrevNode()) : MI.getParent();
  }
  void MF_HandleInsertion(MachineInstr &) override {}
  void MF_HandleRemoval(MachineInstr &MI) override {
    if (const auto Found = After.find(&MI); Found != After.end()) {
      const SmallVector<MachineInstr *, 2> Values = std::move(Found->second);
      After.erase(Found);
      append_range(After[placeOf(MI)], Values);
    }
  }
};

struct HideDebugPass : DebugPass {
  static char ID;
  Hidden Values;
  HideDebugPass() : DebugPass(ID) {}
  StringRef getPassName() const override { return "wavesel debug values' removal"; }

  void run(MachineFunction &MF) override {
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : make_early_inc_range(MBB))
        if (MI.isDebugInstr()) {
          const void *Place = Hidden::placeOf(MI);
          Values.After[Place].push_back(MI.removeFromParent());
        }
    MF.setDelegate(&Values);
  }
};

struct ShowDebugPass : DebugPass {
  static char ID;
  Hidden *Values;
  explicit ShowDebugPass(Hidden *Values) : DebugPass(ID), Values(Values) {}
  StringRef getPassName() const override { return "wavesel debug values' return"; }

  void run(MachineFunction &MF) override {
    MF.resetDelegate(Values);
    for (MachineBasicBlock &MBB : MF) {
      auto Show = [&](const void *Place, MachineBasicBlock::iterator Before) {
        for (MachineInstr *Value : Values->After.lookup(Place))
          MBB.insert(Before, Value);
      };
      const auto First = MBB.begin(), Branches = MBB.getFirstTerminator();
      Show(&MBB, First);
      for (MachineInstr &MI : make_early_inc_range(make_range(First, Branches))) {
        const auto Next = std::next(MachineBasicBlock::iterator(MI));
        for (auto Member = MI.getIterator(); Member != Next.getInstrIterator(); ++Member)
          if (Values->After.contains(&*Member)) {
            Show(&*Member, Next);
            Values->After.erase(&*Member);
          }
      }
    }
    Values->After.clear();
  }
};

char GuardDebugPass::ID;
char HideDebugPass::ID;
char ShowDebugPass::ID;
RegisterPass<GuardDebugPass> Guard("wavesel-guard-debug", "wavesel debug guard");

} // namespace

Pass *wavesel::createGuardDebugPass() { return new GuardDebugPass; }

std::pair<Pass *, Pass *> wavesel::createHideDebugPasses() {
  auto *Hide = new HideDebugPass;
  return {Hide, new ShowDebugPass(&Hide->Values)};
}
