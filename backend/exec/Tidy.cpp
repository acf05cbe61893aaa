// Removes idle copies and constants, joins the two halves of an `else`, and drops a join that an
// outer one or the program's end follows at once.

#include "backend/exec/Tidy.h"

using namespace wavesel;
using namespace wavesel::backend;

namespace {

MachineInstr *nextOf(MachineInstr &MI) {
  const auto Next = next_nodbg(MI.getIterator(), MI.getParent()->instr_end());
  return Next == MI.getParent()->instr_end() ? nullptr : &*Next;
}

void joinElse(MachineInstr &Widening, const Gpu &G) {
  MachineInstr *Flip = nextOf(Widening);
  if (!Flip || Flip->getOpcode() != G.byWave(S_XOR_B32, S_XOR_B64) || regAt(*Flip, 0) != G.exec() ||
      regAt(*Flip, 2) != regAt(Widening, 0))
    return;
  Widening.setDesc(G.TII.get(G.byWave(S_ANDN2_SAVEEXEC_B32, S_ANDN2_SAVEEXEC_B64)));
  Flip->eraseFromParent();
}

/// The next instruction on the wave's one way that depends on EXEC, if that is near.
const MachineInstr *nextOnLanes(const MachineInstr &From, const Gpu &G) {
  constexpr unsigned MostSteps = 32;
  const MachineBasicBlock *MBB = From.getParent();
  auto At = std::next(From.getIterator());
  for (unsigned Steps = 0; Steps < MostSteps;) {
    if (At == MBB->instr_end()) {
      if (MBB->succ_size() != 1)
        return nullptr;
      MBB = *MBB->succ_begin();
      At = MBB->instr_begin();
      ++Steps;
    } else if (const MachineInstr &MI = *At++; !MI.isDebugInstr()) {
      if (MI.readsRegister(Phys::EXEC, &G.TRI) || MI.hasUnmodeledSideEffects() ||
          MI.mayLoadOrStore() || MI.isCall() || MI.isInlineAsm())
        return &MI;
      ++Steps;
    }
  }
  return nullptr;
}

} // namespace

void backend::tidy(Program &P, const Allocation &Found) {
  SmallVector<MachineInstr *> Joins;
  SmallPtrSet<const MachineInstr *, 16> RestoringAll;
  for (const Block &B : P.Blocks)
    for (const InstrId Id : B.Order) {
      const Instr &I = P.Instrs[Id];
      if (I.Kind != Instr::Machine)
        continue;
      if (I.is(RestoresAll))
        RestoringAll.insert(I.MI);
      if (I.is(Rejoins))
        Joins.push_back(I.MI);
      else if (I.MI->isIdentityCopy() ||
               (I.NumDefs == 1 &&
                Found.Spilled.Homes.lookup_or(P.defs(I)[0].First, Absent) == P.defs(I)[0].First &&
                !Found.IsRead[P.defs(I)[0].First]))
        I.MI->eraseFromParent();
    }
  // Inner joins come first, so each still finds the one after it.
  for (MachineInstr *Join : Joins)
    if (regAt(*Join, 0) != P.G.exec()) {
      joinElse(*Join, P.G);
    } else if (const MachineInstr *Next = nextOnLanes(*Join, P.G);
               RestoringAll.contains(Next) || (Next && Next->getOpcode() == S_ENDPGM)) {
      RestoringAll.erase(Join);
      Join->eraseFromParent();
    }
}
