// The wavesel-guard-far-branches pass. LLVM makes a far branch with `s_add_pc_i64`, which does not
// work on gfx1250. This cuts a long function into stretches and takes such a branch from cut to
// cut, which needs no register.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

/// A branch reaches 128 KiB. Two stretches leave room for the hops, and for sizes that LLVM
/// guesses.
constexpr unsigned StretchBytes = 40 << 10;

class Router {
  MachineFunction &MF;
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  SmallVector<MachineBasicBlock *> Starts; ///< Of each stretch.
  DenseMap<const MachineBasicBlock *, unsigned> Stretches;
  DenseMap<std::pair<unsigned, MachineBasicBlock *>, MachineBasicBlock *> Hops;

  MachineBasicBlock *jumpTo(MachineBasicBlock *Target, MachineBasicBlock *Before) {
    MachineBasicBlock *New = MF.CreateMachineBasicBlock();
    MF.insert(Before->getIterator(), New);
    BuildMI(New, DebugLoc(), TII.get(S_BRANCH)).addMBB(Target);
    New->addSuccessor(Target);
    for (const auto &Live : Target->liveins_dbg())
      New->addLiveIn(Live);
    return New;
  }

  /// The block to branch to from stretch \p From. Hops stand just before the start of a stretch.
  MachineBasicBlock *towards(MachineBasicBlock *Target, unsigned From) {
    const unsigned To = Stretches[Target];
    if (To <= From + 1 && From <= To + 1)
      return Target;
    const unsigned Next = To > From ? From + 1 : From - 1;
    if (MachineBasicBlock *Known = Hops.lookup({Next, Target}))
      return Known;
    MachineBasicBlock *Start = Starts[Next], *Above = Start->getPrevNode();
    if (Above->isSuccessor(Start) && (Above->empty() || !Above->back().isBarrier()))
      BuildMI(Above, DebugLoc(), TII.get(S_BRANCH)).addMBB(Start);
    MachineBasicBlock *Hop = jumpTo(towards(Target, Next), Start);
    return Hops[{Next, Target}] = Hop;
  }

public:
  explicit Router(MachineFunction &MF) : MF(MF) {}

  void cut() {
    unsigned Bytes = StretchBytes;
    for (MachineBasicBlock &MBB : MF) {
      if (Bytes >= StretchBytes) {
        Starts.push_back(&MBB);
        Bytes = 0;
      }
      Stretches[&MBB] = Starts.size() - 1;
      for (MachineInstr &MI : MBB) {
        Bytes += TII.getInstSizeInBytes(MI);
        const auto Next = std::next(MachineBasicBlock::iterator(MI));
        if (Bytes >= StretchBytes && !MI.isTerminator() && Next != MBB.end() &&
            !MI.isBundledWithSucc()) {
          MBB.splitAt(MI, /*UpdateLiveIns=*/true);
          break;
        }
      }
    }
  }

  void route() {
    SmallVector<MachineInstr *> Branches;
    for (MachineBasicBlock &MBB : MF)
      for (MachineInstr &MI : MBB.terminators())
        if (MI.isBranch() && MI.getOperand(0).isMBB())
          Branches.push_back(&MI);
    for (MachineInstr *MI : Branches) {
      MachineBasicBlock *From = MI->getParent(), *Target = MI->getOperand(0).getMBB();
      if (MachineBasicBlock *Hop = towards(Target, Stretches[From]); Hop != Target)
        From->ReplaceUsesOfBlockWith(Target, Hop);
    }
  }
};

bool mend(MachineFunction &MF, const Gpu &G) {
  if (!G.has(HasGfx1250Insts) || MF.size() < 2)
    return false;
  uint64_t Bytes = 0;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      Bytes += G.TII.getInstSizeInBytes(MI);
  if (Bytes < uint64_t{2} * StretchBytes)
    return false;
  Router Far(MF);
  Far.cut();
  Far.route();
  MF.RenumberBlocks();
  return true;
}

using GuardFarBranchesPass = GuardPass<mend, Preserves::Nothing>;
RegisterPass<GuardFarBranchesPass> Registration("wavesel-guard-far-branches",
                                                "wavesel far branch guard");

} // namespace

Pass *wavesel::createGuardFarBranchesPass() { return new GuardFarBranchesPass; }
