// Walks the instructions within a few wait states of one, along every path.

#include "guards/mir/WaitStates.h"

#include "gisel/target/Encodings.h"
#include "gisel/target/Gpu.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineInstrBundle.h"

using namespace wavesel;

static StringRef textOf(const MachineInstr &Asm) {
  return Asm.getOperand(InlineAsm::MIOp_AsmString).getSymbolName();
}

/// A label or a symbol may be spelt like a mnemonic.
static bool startsWithInstruction(StringRef Text) {
  Text = Text.ltrim();
  const StringRef Rest = Text.drop_while([](char C) { return isAlnum(C) || C == '_'; }).ltrim();
  return is_contained({"v", "s", "ds", "buffer", "global", "flat"}, Text.split('_').first) &&
         !Rest.starts_with(':') && !Rest.starts_with('=');
}

bool wavesel::isAssemblyWith(const MachineInstr &MI, StringRef Words) {
  return MI.isInlineAsm() && any_of(split(Words, '|'), [&](StringRef Word) {
           return textOf(MI).contains_insensitive(Word);
         });
}

bool wavesel::branchesOnVcc(const MachineInstr &MI) {
  return is_contained({S_CBRANCH_VCCZ, S_CBRANCH_VCCNZ}, MI.getOpcode());
}

unsigned wavesel::statesOf(const MachineInstr &MI) {
  if (MI.getOpcode() == S_NOP)
    return MI.getOperand(0).getImm() + 1;
  if (MI.isInlineAsm())
    return startsWithInstruction(textOf(MI));
  return !MI.isMetaInstruction() && !MI.isBundle() && !MI.isBranch();
}

static MachineBasicBlock::iterator placeBefore(MachineInstr &MI) {
  return MI.isTerminator() ? MI.getParent()->getFirstTerminator()
                           : MachineBasicBlock::iterator(getBundleStart(MI.getIterator()));
}

void wavesel::insertNops(MachineInstr &Before, unsigned States) {
  constexpr unsigned LongestNop = 8;
  MachineBasicBlock &MBB = *Before.getParent();
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();

  for (unsigned Now = 0; States; States -= Now) {
    Now = std::min(States, LongestNop);
    BuildMI(MBB, placeBefore(Before), Before.getDebugLoc(), TII.get(S_NOP)).addImm(Now - 1);
  }
}

namespace {

/// si-pre-emit-peephole may yet delete the instructions that make a branch's mask, and those
/// that switch the indexing of VGPRs off and on again.
unsigned lastingStatesOf(const MachineInstr &MI) {
  const bool MayGo = is_contained({S_MOV_B64, S_AND_B64, S_ANDN2_B64}, MI.getOpcode()) &&
                     any_of(MI.getParent()->terminators(), branchesOnVcc);
  return MayGo || is_contained({S_SET_GPR_IDX_ON, S_SET_GPR_IDX_OFF}, MI.getOpcode())
             ? 0
             : statesOf(MI);
}

/// Gives \p Found each path's first instruction that matters, and the states that it lacks.
struct Walk {
  InstructionTest Matters;
  function_ref<void(MachineInstr &, unsigned)> Found;
  function_ref<unsigned(const MachineInstr &)> Counts = lastingStatesOf;
  SmallDenseMap<const MachineBasicBlock *, unsigned> MostLeft{};

  template <typename Iterator> void from(MachineBasicBlock &MBB, Iterator At, unsigned Left) {
    constexpr bool IsForward = std::is_same_v<Iterator, MachineBasicBlock::instr_iterator>;
    for (; Left && !At.isEnd(); ++At) {
      if (!At->isBundle() && !At->isMetaInstruction() && Matters(*At))
        return Found(*At, Left);
      Left -= std::min(Left, Counts(*At));
    }
    for (MachineBasicBlock *Next : IsForward ? MBB.successors() : MBB.predecessors()) {
      unsigned &Most = MostLeft[Next];
      if (Most >= Left)
        continue;
      Most = Left;
      if constexpr (IsForward)
        from(*Next, Next->instr_begin(), Left);
      else
        from(*Next, Next->instr_rbegin(), Left);
    }
  }
};

} // namespace

void wavesel::findBefore(MachineInstr &Later, unsigned Window,
                         function_ref<unsigned(const MachineInstr &)> Counts,
                         InstructionTest Matters,
                         function_ref<void(MachineInstr &, unsigned)> Found) {
  Walk{Matters, Found, Counts}.from(*Later.getParent(), std::next(Later.getReverseIterator()),
                                    Window);
}

bool wavesel::padBefore(MachineInstr &Later, unsigned States, InstructionTest Matters) {
  unsigned Missing = 0;
  findBefore(Later, States, lastingStatesOf, Matters,
             [&](MachineInstr &, unsigned Left) { Missing = std::max(Missing, Left); });
  insertNops(Later, Missing);
  return Missing;
}

bool wavesel::padAfter(MachineInstr &Earlier, unsigned States, InstructionTest Matters) {
  bool Changed = false;
  auto Pad = [&](MachineInstr &Later, unsigned Left) {
    insertNops(Later, Left);
    Changed = true;
  };
  Walk{Matters, Pad}.from(*Earlier.getParent(), std::next(Earlier.getIterator()), States);
  return Changed;
}

bool wavesel::padVectorsAfter(MachineInstr &Earlier, unsigned States, InstructionTest Matters) {
  const TargetInstrInfo &TII = *Earlier.getMF()->getSubtarget().getInstrInfo();
  bool Changed = false;
  auto Pad = [&](MachineInstr &Later, unsigned Left) {
    for (Changed = true; Left; --Left)
      BuildMI(*Later.getParent(), placeBefore(Later), Later.getDebugLoc(), TII.get(V_NOP_e32));
  };
  auto Counts = [](const MachineInstr &MI) -> unsigned {
    return opcodeHas(MI.getOpcode(), OpcodeFact::IsVectorAlu);
  };
  Walk{Matters, Pad, Counts}.from(*Earlier.getParent(), std::next(Earlier.getIterator()), States);
  return Changed;
}

uint64_t wavesel::flagsOf(const TargetInstrInfo &TII, unsigned Has, unsigned Lacks) {
  return TII.get(Has).TSFlags & ~TII.get(Lacks).TSFlags;
}

uint64_t wavesel::matrixUnitFlags(const TargetInstrInfo &TII) {
  return flagsOf(TII, V_ACCVGPR_READ_B32_e64, V_PK_FMA_F16) &
         TII.get(V_MFMA_F32_4X4X1F32_e64).TSFlags;
}

uint64_t wavesel::dotFlags(const TargetInstrInfo &TII) {
  return flagsOf(TII, V_DOT4_I32_I8, V_PK_FMA_F16) & TII.get(V_DOT2C_F32_F16_e32).TSFlags;
}
