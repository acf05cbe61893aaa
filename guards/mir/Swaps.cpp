// The wavesel-guard-swaps pass. LLVM's si-shrink-instructions makes a swap of the moves `t = x`,
// `x = y` and `y = t`. Between them it sees only explicit results, and so overlooks that a call,
// inline assembly or an indexed move writes `t` or `y`. Nor does it see a change of EXEC. It does
// give up at a read of `y`.

#include "guards/mir/GuardPass.h"
#include "guards/mir/Passes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace wavesel;

namespace {

/// How many instructions LLVM looks at after the first move.
constexpr unsigned Reach = 16;

bool copiesRegister(const MachineInstr &MI) {
  return is_contained({V_MOV_B32_e32, V_MOV_B16_t16_e32}, MI.getOpcode()) &&
         MI.getOperand(1).isReg();
}

/// Such a write is an operand that the opcode does not have of itself.
bool mayWriteUnseen(const MachineInstr &MI) {
  const MCInstrDesc &Desc = MI.getDesc();
  return MI.getNumOperands() >
             Desc.getNumOperands() + Desc.NumImplicitUses + Desc.NumImplicitDefs &&
         !MI.isMetaInstruction() && !copiesRegister(MI);
}

template <typename Iterator> auto movesInReach(Iterator From, Iterator End) {
  SmallVector<const MachineInstr *, Reach> Moves;
  for (unsigned Distance = 0; From != End && Distance < Reach; ++From) {
    Distance += !From->isDebugInstr();
    if (copiesRegister(*From))
      Moves.push_back(&*From);
  }
  return Moves;
}

bool switchesLanes(const MachineInstr &MI) {
  return any_of(MI.all_defs(), [](const MachineOperand &Def) {
    return Def.getReg() == Phys::EXEC || Def.getReg() == Phys::EXEC_LO;
  });
}

bool preventSwaps(MachineInstr &Writer, const Gpu &G) {
  MachineBasicBlock &MBB = *Writer.getParent();
  const auto Earlier = movesInReach(std::next(Writer.getReverseIterator()), MBB.instr_rend());
  if (Earlier.empty())
    return false;
  bool Changed = false;
  for (const MachineInstr *Last : movesInReach(std::next(Writer.getIterator()), MBB.instr_end())) {
    const Register Y = regAt(*Last, 0), T = regAt(*Last, 1);
    if (any_of(Earlier, [&](const MachineInstr *First) { return regAt(*First, 0) == T; }) &&
        (switchesLanes(Writer) || Writer.modifiesRegister(T, &G.TRI) ||
         Writer.modifiesRegister(Y, &G.TRI))) {
      MachineInstrBuilder(*MBB.getParent(), Writer).addUse(Y, RegState::Implicit | RegState::Undef);
      Changed = true;
    }
  }
  return Changed;
}

bool mend(MachineFunction &MF, const Gpu &G) {
  // While registers are virtual, none of them is written twice.
  if (!MF.getProperties().hasNoVRegs())
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (mayWriteUnseen(MI) || switchesLanes(MI))
        Changed |= preventSwaps(MI, G);
  return Changed;
}

using GuardSwapsPass = GuardPass<mend, Preserves::All>;
RegisterPass<GuardSwapsPass> Registration("wavesel-guard-swaps", "wavesel swap guard");

} // namespace

Pass *wavesel::createGuardSwapsPass() { return new GuardSwapsPass; }
