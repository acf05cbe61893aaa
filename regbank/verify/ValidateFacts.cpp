// One walk finds what each instruction says of its results. Properties then spread along uses, each
// at most once. The sources of divergence are LLVM's as well as the table's.

#include "regbank/verify/ValidateFacts.h"

#include "gisel/StandIns.h"
#include "gisel/target/Encodings.h"
#include "gisel/target/Memory.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/RegisterBank.h"

using namespace wavesel;
using namespace wavesel::validator;

#define BOTH_WAVES(Name) Name##_B32, Name##_B64

/// A `COPY` that reads EXEC is more than a move.
static bool isMove(const MachineInstr &MI) {
  constexpr unsigned Moves[] = {G_CONSTANT,       G_MERGE_VALUES,    G_BUILD_VECTOR,
                                G_UNMERGE_VALUES, G_BITCAST,         G_INTTOPTR,
                                G_TRUNC,          G_ANYEXT,          G_FREEZE,
                                REG_SEQUENCE,     BOTH_WAVES(S_MOV), S_MOV_B64_IMM_PSEUDO};
  // One more read of EXEC marks a move that saves a value for use after a loop.
  if (MI.isCopy() || MI.getOpcode() == V_MOV_B32_e32)
    return MI.getNumImplicitOperands() == MI.getDesc().implicit_uses().size();
  return is_contained(Moves, MI.getOpcode());
}

static bool isMaskLogic(const MachineInstr &MI) {
  return is_contained({BOTH_WAVES(S_AND), BOTH_WAVES(S_OR), BOTH_WAVES(S_XOR), BOTH_WAVES(S_NOT),
                       BOTH_WAVES(S_ANDN2), BOTH_WAVES(S_ORN2), BOTH_WAVES(S_NAND),
                       BOTH_WAVES(S_NOR), BOTH_WAVES(S_XNOR)},
                      MI.getOpcode());
}

/// The selector may write out the step that gathers a loop's leaving lanes.
static bool gathersBreaks(const MachineInstr &MI) {
  return is_contained({BOTH_WAVES(S_OR)}, MI.getOpcode()) && regAt(MI, 0).isVirtual() &&
         any_of(MI.getMF()->getRegInfo().use_nodbg_instructions(regAt(MI, 0)),
                [](const MachineInstr &User) { return User.getOpcode() == SI_LOOP; });
}

static bool isControl(const MachineInstr &MI) {
  return gathersBreaks(MI) ||
         is_contained(
             { AMDGCN(if), AMDGCN(else), AMDGCN(if_break), AMDGCN(loop) }, opOf(MI)) ||
         is_contained({SI_IF, SI_ELSE, SI_IF_BREAK}, MI.getOpcode());
}

static bool isExec(const MachineOperand &MO) {
  return MO.isReg() && (MO.getReg() == Phys::EXEC || MO.getReg() == Phys::EXEC_LO);
}

/// A call and an indexed move do not count: they end with the lanes that they were given.
static bool writesExec(const MachineInstr &MI) {
  return any_of(MI.all_defs(), isExec) && !(MI.usesCustomInsertionHook() && numResults(MI));
}

bool validator::hasSameLanes(ActiveLanes From, const MachineBasicBlock &To) {
  if (!From.Block || From.Block == &To)
    return From.Block;
  SmallSetVector<const MachineBasicBlock *, 8> Way;
  Way.insert(&To);
  for (size_t Next = 0; Next < Way.size(); ++Next) {
    if (count_if(*Way[Next], writesExec) != (Way[Next] == From.Block ? From.Writes : 0))
      return false;
    if (Way[Next] != From.Block)
      Way.insert_range(Way[Next]->predecessors());
  }
  return true;
}

static const LaneLoop *deeper(const LaneLoop *A, const LaneLoop *B) {
  return !A || (B && B->Depth > A->Depth) ? B : A;
}

Facts::Facts(const MachineFunction &MF, const Gpu &G, const Regions &Flow)
    : MRI(MF.getRegInfo()), G(G), Flow(Flow), All(MRI.getNumVirtRegs()) {
  SmallVector<Register, 0> Work;
  auto ForResults = [](const MachineInstr &MI, auto Visit) {
    for (const MachineOperand &Def : MI.all_defs())
      if (Def.getReg().isVirtual())
        Visit(Def.getReg());
  };
  for (const MachineBasicBlock *MBB : Flow.order()) {
    const LaneLoop *SccChangesIn = nullptr;
    ActiveLanes Active{MBB};
    for (const MachineInstr &MI : *MBB) {
      const LaneLoop *ChangesIn = changesIn(MI, SccChangesIn);
      if (MI.definesRegister(Phys::SCC, nullptr))
        SccChangesIn = ChangesIn;
      ForResults(MI, [&](Register R) {
        describe(MI, R, ChangesIn, Active);
        Work.push_back(R);
      });
      Active.Writes += writesExec(MI);
    }
  }
  while (!Work.empty())
    for (const MachineOperand &Use : MRI.use_nodbg_operands(Work.pop_back_val()))
      ForResults(*Use.getParent(), [&](Register R) {
        uint8_t &Known = All[R.virtRegIndex()].Properties;
        if (const unsigned New = passedOn(Use, R) & ~Known) {
          Known |= New;
          Work.push_back(R);
        }
      });
}

bool Facts::isVector(Register R) const {
  if (!R.isVirtual())
    return R && !G.isScalar(R.asMCReg());
  if (const RegisterBank *Bank = MRI.getRegBankOrNull(R))
    return Bank->getID() == Banks::VGPR || Bank->getID() == Banks::AGPR;
  const TargetRegisterClass *RC = MRI.getRegClassOrNull(R);
  return RC && !G.isScalar(*RC);
}

void Facts::describe(const MachineInstr &MI, Register Result, const LaneLoop *ChangesIn,
                     ActiveLanes Active) {
  Fact &F = All[Result.virtRegIndex()];
  F.IsUndefined = MI.isImplicitDef() || MI.getOpcode() == G_IMPLICIT_DEF ||
                  (MI.isPHI() && all_of(MI.all_uses(), [&](const MachineOperand &Input) {
                     return Input.getReg() == Result || (*this)[Input.getReg()].IsUndefined;
                   }));
  F.Properties = ownProperties(MI, Result);
  if (const RegisterBank *Bank = MRI.getRegBankOrNull(Result); Bank && Bank->getID() == Banks::VCC)
    F.Properties |= LaneMask;
  F.ZeroOutside = zeroOutside(MI, Result, Active);
  if (F.IsUndefined)
    return;

  // A comparison writes zeros for the lanes that have left, so a mask changes even if they do not.
  F.ChangesIn = has(Result, LaneMask) ? Flow.loopOf(*MI.getParent()) : ChangesIn;
  // Of two loops with one header, the inner one may only pass the outer one's phi round.
  auto IsKept = [&](const MachineOperand &Input) {
    const LaneLoop *From = Flow.loopOf(*Regions::edgeOf(Input));
    while (From && From != F.ChangesIn)
      From = From->Parent;
    return !From || Input.getReg() == Result;
  };
  while (MI.isPHI() && F.ChangesIn && F.ChangesIn->Header == MI.getParent() &&
         all_of(MI.all_uses(), IsKept))
    F.ChangesIn = F.ChangesIn->Parent;
  if (!isVector(Result))
    F.ScalarChangesIn = F.ChangesIn;
  else if (isMove(MI))
    for (const MachineOperand &Use : MI.all_uses())
      F.ScalarChangesIn = deeper(F.ScalarChangesIn, (*this)[Use.getReg()].ScalarChangesIn);
}

const LaneLoop *Facts::changesIn(const MachineInstr &MI, const LaneLoop *SccChangesIn) const {
  const LaneLoop *Here = Flow.loopOf(*MI.getParent()), *Deepest = nullptr;
  if (MI.isPHI() || MI.mayLoad() || MI.hasUnmodeledSideEffects() || MI.isConvergent())
    return Here;
  for (const MachineOperand &Use : MI.all_uses()) {
    const Register R = Use.getReg();
    if (isExec(Use) || (R.isPhysical() && isVector(R)) || Flow.isAfter((*this)[R].ChangesIn, Use))
      return Here;
    Deepest = deeper(Deepest, R == Phys::SCC ? SccChangesIn : (*this)[R].ChangesIn);
  }
  return Deepest;
}

ActiveLanes Facts::zeroOutside(const MachineInstr &MI, Register Result, ActiveLanes Active) const {
  auto IsZero = [&](const MachineOperand &MO) {
    if (!MO.isReg() || isExec(MO))
      return isExec(MO);
    const ActiveLanes From = (*this)[MO.getReg()].ZeroOutside;
    // The selector looks only within a block, but a reduction's loop parts that later.
    if (From.Block != Active.Block)
      return !Active.Block->getBasicBlock() && hasSameLanes(From, *Active.Block);
    Active.Writes = std::min(Active.Writes, From.Writes);
    return true;
  };
  if (MI.isFullCopy() && inputOf(MI).isVirtual())
    return (*this)[inputOf(MI)].ZeroOutside;
  bool Holds = has(Result, LaneMask) && !MI.isPHI();
  if (is_contained({BOTH_WAVES(S_AND)}, MI.getOpcode()))
    Holds = any_of(MI.explicit_uses(), isExec) || any_of(MI.explicit_uses(), IsZero);
  else if (is_contained({BOTH_WAVES(S_ANDN2)}, MI.getOpcode()))
    Holds = IsZero(sourceOperand(MI, 0));
  else if (is_contained({BOTH_WAVES(S_OR), BOTH_WAVES(S_XOR)}, MI.getOpcode()))
    Holds = all_of(MI.explicit_uses(), IsZero);
  return Holds ? Active : ActiveLanes();
}

unsigned Facts::traitsOf(const MachineInstr &MI) const {
  const Row *R = isIntrinsic(MI) ? G.find(MI, MRI) : nullptr;
  return R ? R->Traits : 0;
}

bool Facts::isPerWave(const MachineInstr &MI) const {
  return isControl(MI) || MI.getOpcode() == G_AMDGPU_READANYLANE || (traitsOf(MI) & PerWave);
}

unsigned Facts::ownProperties(const MachineInstr &MI, Register Result) const {
  if (isControl(MI))
    return ExecMask;
  if (MI.isPHI())
    return ofPhi(MI);
  if (MI.isCopy())
    return inputOf(MI).isPhysical() && isVector(inputOf(MI)) ? Divergent : 0;
  if (!MI.isPreISelOpcode())
    return ofTargetInstruction(MI, Result);
  const bool IsSource = (traitsOf(MI) & PerLane) || mergeOf(Result) ||
                        G.TII.getInstructionUniformity(MI) == InstructionUniformity::NeverUniform;
  return IsSource ? Divergent : 0;
}

/// The joins of scalars and masks have a rule of their own.
unsigned Facts::ofPhi(const MachineInstr &Phi) const {
  const MachineOperand *Skipping = Flow.skippingInput(Phi);
  if (!Skipping)
    return 0;
  for (const MachineOperand &Input : Phi.all_uses()) {
    if (!Flow.isFromInside(Input) || areSame(Input.getReg(), Skipping->getReg()))
      continue;
    if (mergeOf(Input.getReg()))
      return Phi.isPreISelOpcode() ? Divergent : Divergent | LaneMask;
    // Where one side leaves a VGPR unwritten, its lanes hold garbage.
    if (isVector(resultOf(Phi)) &&
        !((*this)[Input.getReg()].IsUndefined && (*this)[Skipping->getReg()].IsUndefined))
      return Divergent;
  }
  return 0;
}

unsigned Facts::ofTargetInstruction(const MachineInstr &MI, Register Result) const {
  if (!isVector(Result)) {
    if (is_contained({SI_PS_LIVE, SI_LIVE_MASK}, MI.getOpcode()))
      return Divergent | LaneMask;
    return opcodeHas(MI.getOpcode(), OpcodeFact::WritesLaneMasks) ? LaneMask : 0;
  }
  const bool IsSource =
      MI.isInlineAsm() || MI.isConvergent() || (MI.mayLoad() && MI.mayStore()) ||
      opcodeHas(MI.getOpcode(), OpcodeFact::VariesByLane) ||
      any_of(MI.memoperands(), [](const MachineMemOperand *MMO) {
        return spaceOf(*MMO) == Space::Private || (spaceOf(*MMO) == Space::Flat && MMO->getValue());
      });
  return IsSource ? Divergent : 0;
}

/// Whether regbank uses what \p Read found in lanes that may hold something else. A waterfall loop
/// goes on with only those that agree, if it compares them.
bool Facts::standsForAllLanes(const MachineInstr &Read) const {
  if (opOf(Read) != AMDGCN(readfirstlane))
    return Read.getOpcode() == G_AMDGPU_READANYLANE;
  auto Compares = [](const MachineInstr &User) { return User.getOpcode() == G_ICMP; };
  const LaneLoop *L = Flow.loopOf(*Read.getParent());
  return L && L->Header == Read.getParent() && L->Latch->back().getOpcode() == SI_WATERFALL_LOOP &&
         none_of(MRI.use_nodbg_instructions(resultOf(Read)), [&](const MachineInstr &User) {
           return Compares(User) || (User.getOpcode() == G_MERGE_VALUES &&
                                     any_of(MRI.use_nodbg_instructions(resultOf(User)), Compares));
         });
}

unsigned Facts::passedOn(const MachineOperand &Use, Register Result) const {
  const MachineInstr &MI = *Use.getParent();
  const Fact &Source = (*this)[Use.getReg()];
  if (Source.Properties & ExecMask)
    return MI.isPHI() || MI.isCopy() ? ExecMask : 0;
  const unsigned Properties =
      Source.Properties | (Flow.isAfter(Source.ChangesIn, Use) ? Divergent : 0);
  if (isPerWave(MI))
    return (Properties & Divergent) && standsForAllLanes(MI) ? OneLane : 0;
  if (MI.isPreISelOpcode())
    return Properties & (isIntrinsic(MI) || MI.mayLoad() ? Divergent : Divergent | OneLane);
  if ((Properties & LaneMask) && (isMaskLogic(MI) || MI.isPHI()))
    return Properties;
  const bool IsPerLane = isVector(Result) || has(Result, LaneMask) ||
                         (isVector(Use.getReg()) && (isMove(MI) || MI.isPHI()));
  return IsPerLane ? Properties & Divergent : 0;
}

bool Facts::areSame(Register A, Register B) const {
  // Enough for a constant of two words.
  constexpr unsigned MostMoves = 4;
  SmallVector<std::pair<Register, Register>, MostMoves> Pairs{{A, B}};
  for (size_t Next = 0; Next < Pairs.size(); ++Next) {
    if (Pairs[Next].first == Pairs[Next].second)
      continue;
    const MachineInstr *X = definitionOf(Pairs[Next].first), *Y = definitionOf(Pairs[Next].second);
    if (Next == MostMoves || !X || !Y || X == Y || !isMove(*X) || numResults(*X) != 1 ||
        X->getOpcode() != Y->getOpcode() || X->getNumOperands() != Y->getNumOperands())
      return false;
    for (auto [Left, Right] : zip(X->uses(), Y->uses()))
      if (Left.isReg() && Right.isReg() && Left.getSubReg() == Right.getSubReg())
        Pairs.emplace_back(Left.getReg(), Right.getReg());
      else if (!Left.isIdenticalTo(Right))
        return false;
  }
  return true;
}

const MachineInstr *Facts::mergeOf(Register Mask) const {
  auto Keeps = [](const MachineInstr *MI) {
    return MI &&
           is_contained({BOTH_WAVES(S_OR), BOTH_WAVES(S_ANDN2), BOTH_WAVES(S_ORN2)},
                        MI->getOpcode()) &&
           any_of(MI->explicit_uses(), isExec);
  };
  const MachineInstr *Def = definitionOf(Mask);
  if (!Def || Keeps(Def) || (opOf(*Def) == intrinsicOp(MergeMasks) && MRI.getType(Mask) == S1))
    return Def;
  const bool JoinsBoth = is_contained({BOTH_WAVES(S_OR)}, Def->getOpcode()) &&
                         any_of(Def->all_uses(), [&](const MachineOperand &MO) {
                           return Keeps(definitionOf(MO.getReg()));
                         });
  return JoinsBoth ? Def : nullptr;
}
