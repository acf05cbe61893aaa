// The wavesel-guard-cycles pass. At a call that closes a cycle, LLVM's printer counts the registers
// of only those functions behind it that it has printed. If there are others, this hides the callee
// from it, and it then takes the most that any function in the module needs.

#include "guards/mir/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace {

class GuardCyclesPass : public MachineFunctionPass {
  /// For each function so far, the callees that its counts refer to. An unknown one is null.
  DenseMap<const GlobalObject *, SmallVector<const GlobalObject *>> Callees;

  SetVector<const GlobalObject *> reachedFrom(const GlobalObject *Start) const {
    SetVector<const GlobalObject *> Reached;
    Reached.insert(Start);
    for (size_t I = 0; I < Reached.size(); ++I)
      if (const auto Found = Callees.find(Reached[I]); Found != Callees.end())
        Reached.insert_range(Found->second);
    return Reached;
  }

public:
  static inline char ID;
  GuardCyclesPass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool doFinalization(Module &) override {
    Callees.clear();
    return false;
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    const GlobalObject *Self = &MF.getFunction();
    SmallSetVector<const GlobalObject *, 8> Counted;
    bool Changed = false;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB) {
        if (!MI.isCall())
          continue;
        // The operand only names the callee. Its address is in registers.
        const auto Operands = MI.explicit_operands();
        const auto Name = find_if(Operands, [](const MachineOperand &MO) { return MO.isGlobal(); });
        const GlobalObject *Callee =
            Name == Operands.end() ? nullptr : Name->getGlobal()->getAliaseeObject();
        if (Counted.contains(Callee))
          continue;
        SetVector<const GlobalObject *> Reached = reachedFrom(Callee);
        if (!Reached.remove(Self)) {
          Counted.insert(Callee);
        } else if (!all_of(Reached, [&](const GlobalObject *F) { return Callees.contains(F); })) {
          Name->ChangeToImmediate(0);
          Counted.insert(nullptr);
          Changed = true;
        }
      }
    Callees[Self].assign(Counted.begin(), Counted.end());
    return Changed;
  }
};

RegisterPass<GuardCyclesPass> Registration("wavesel-guard-cycles", "wavesel call cycle guard");

} // namespace

Pass *wavesel::createGuardCyclesPass() { return new GuardCyclesPass; }
