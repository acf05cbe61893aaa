// Virtual registers become cells of their groups, and physical ones cells that are pinned.

#include "backend/program/Describer.h"

#include "gisel/target/Encodings.h"

#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace wavesel;
using namespace wavesel::backend;

void Pairs::add(Program &P, Operand Result, Operand Source) {
  if (Result.Count != Source.Count)
    return P.decline("it builds a register from a part of another size");
  const uint8_t Step = std::min<unsigned>(Result.Count, P.CellsPerWord);
  for (unsigned At = 0; At < Result.Count; At += Step)
    if (P.isDefined(Source.First + At) || P.isDefined(Source.First + At + Step - 1)) {
      To.push_back({Result.First + At, Step});
      From.push_back({Source.First + At, Step});
    }
}

Describer::Describer(Program &P)
    : P(P), HasDerivatives(P.MF.getFunction().getCallingConv() == CallingConv::AMDGPU_PS &&
                           P.G.has(HasExtendedImageInsts)),
      ExactFlag(P.G.TII.get(BUFFER_STORE_DWORD_OFFSET_exact).TSFlags &
                ~P.G.TII.get(BUFFER_STORE_DWORD_OFFSET).TSFlags) {}

void Describer::startOn(BlockId Block) {
  Here = Block;
  Physical.clear();
}

/// Arguments on the stack claim to be invariant, although a tail call writes its own over them.
static bool readsConstants(const MachineInstr &MI, const MachineFrameInfo &Frame) {
  return all_of(MI.memoperands(), [&](const MachineMemOperand *MMO) {
    if (Frame.hasTailCall() && MMO->getAddrSpace() == AMDGPUAS::PRIVATE_ADDRESS)
      return false;
    return MMO->isInvariant() ||
           is_contained({AMDGPUAS::CONSTANT_ADDRESS, AMDGPUAS::CONSTANT_ADDRESS_32BIT},
                        MMO->getAddrSpace());
  });
}

/// The two colours of a blend are exchanged between the lanes of a quad first.
static bool exportsDualSource(const MachineInstr &MI) {
  constexpr int64_t FirstSource = 21, SecondSource = 22;
  return opcodeHas(MI.getOpcode(), OpcodeFact::IsExport) &&
         is_contained({FirstSource, SecondSource}, MI.getOperand(0).getImm());
}

uint32_t Describer::traitsOf(const MachineInstr &MI) const {
  const MCInstrDesc &Desc = MI.getDesc();
  uint32_t Traits = 0;
  if (MI.mayStore() || MI.hasUnmodeledSideEffects() || (MI.mayLoad() && MI.hasOrderedMemoryRef()))
    Traits |= IsOrdered;
  else if (MI.mayLoad() && !readsConstants(MI, P.MF.getFrameInfo()))
    Traits |= IsLoad;
  if (Desc.isTerminator() || MI.isPosition() || (MI.isInlineAsm() && Traits & IsOrdered))
    Traits |= IsBoundary;
  if (Desc.isCall())
    Traits |= IsCall | IsBoundary | ReadsExec;
  if (HasDerivatives && opcodeHas(MI.getOpcode(), OpcodeFact::TakesDerivatives))
    Traits |= NeedsQuads;
  if (Desc.TSFlags & ExactFlag)
    Traits |= NeedsExact | (exportsDualSource(MI) ? EndsStrictQuads : 0);
  switch (MI.getOpcode()) {
  case ADJCALLSTACKUP:
  case ADJCALLSTACKDOWN:
  case SCHED_BARRIER:
  case SI_MASKED_UNREACHABLE:
  case S_SETPRIO:
  case S_SETREG_B32:
  case S_SETREG_IMM32_B32:
  case S_TRAP:
    return Traits | IsBoundary;
  case INLINEASM:
    return Traits | ReadsExec;
  case V_FMAC_F32_e64:
  case V_FMAC_F64_e64:
  case V_MAC_F32_e64:
    return Traits | IsLooselyTied;
  case V_SET_INACTIVE_B32:
    return Traits | LikesQuads | InStrictWave;
  default:
    return Traits | (opcodeHas(MI.getOpcode(), OpcodeFact::IsParameterLoad) ? InStrictQuads : 0);
  }
}

uint32_t Describer::notePhysical(const MachineOperand &MO) {
  const MCRegister R = MO.getReg().asMCReg();
  const bool Writes = MO.isDef();
  switch (R.id()) {
  case Phys::EXEC.id():
  case Phys::EXEC_LO.id():
  case Phys::EXEC_HI.id():
    return Writes ? WritesExec | IsBoundary : ReadsExec;
  case Phys::SCC.id():
    return Writes ? WritesScc : ReadsScc;
  case Phys::M0.id():
    return Writes ? WritesM0 : ReadsM0;
  case Phys::MODE.id():
    return Writes ? IsBoundary : 0;
  case Phys::SGPR_NULL.id():
  case Phys::SGPR_NULL64.id():
    return 0;
  }
  const auto [In, FirstHalf] = P.Registers.firstHalfOf(R);
  if (In == Stack)
    return Writes ? IsBoundary : 0;
  const unsigned First = P.cellsIn(FirstHalf),
                 End = P.cellsIn(FirstHalf + range_size(P.G.TRI.regunits(R)) - 1) + 1;
  bool IsUsable = false;
  for (unsigned At = First; At < End; ++At) {
    if (!P.Usable[In].has(At / P.CellsPerWord) || (!Writes && MO.isUndef()))
      continue;
    IsUsable = true;
    auto [Held, IsNew] = Physical.try_emplace(In << 16 | At);
    if (Writes || IsNew) {
      Group Pinned{In, 1, 1};
      Pinned.IsPinned = true;
      Pinned.Hint = At;
      Held->second = P.addGroup(Pinned, R);
      P.Cells.back().StaysInRegister = true;
    }
    (Writes ? Defs : Uses).push_back({Held->second, 1, MO.isEarlyClobber()});
    if (!Writes && IsNew && Here)
      P.decline("a physical register is live between its blocks", MO.getParent());
    else if (!Writes && IsNew)
      Arguments.push_back(Uses.back());
  }
  if (In == Sgprs && FirstHalf >= 2 * VccWord)
    return Writes ? WritesVcc : ReadsVcc;
  return Writes || IsUsable ? IsBoundary : 0;
}

/// The source is moved to the result's place first. Coalescing removes nearly all such moves.
void Describer::tie(const MachineOperand &MO, Operand &Use) {
  const MachineInstr &MI = *MO.getParent();
  const unsigned Index = MI.findTiedOperandIdx(MO.getOperandNo());
  Operand *Result = find_if(Defs, [&](const Operand &Def) { return Def.Index == Index; });
  if (Result == Defs.end() || Result->Count != Use.Count)
    return P.decline("it ties two registers of different kinds", &MI);
  const Operand Input{P.addCellsLike(*Result), Use.Count, false, Use.Index};
  Pairs Moved;
  Moved.add(P, Input, Use);
  append(Moved, nullptr, LeadsNext | (std::exchange(Result->IsEarly, false) ? MakesNewValue : 0));
  Use = Input;
}

/// Notes which registers would save a copy, or allow a short encoding.
void Describer::noteWishes(const MachineInstr &MI) {
  if (MI.isCopy() && !Defs.empty() && !Uses.empty()) {
    const bool IsResultPinned = P.groupOf(Defs[0].First).IsPinned;
    const CellId Pinned = (IsResultPinned ? Defs : Uses)[0].First,
                 Free = (IsResultPinned ? Uses : Defs)[0].First;
    Group &Wishing = P.groupOf(Free);
    if (P.groupOf(Pinned).IsPinned && Wishing.Hint < 0 && Wishing.In == P.Cells[Pinned].In)
      Wishing.Hint = P.groupOf(Pinned).Hint - P.Cells[Free].Offset;
  } else if (MI.getOpcode() == V_CNDMASK_B32_e64 && !Uses.empty()) {
    P.groupOf(Uses.back().First).WantsVcc = true;
  } else if (!Defs.empty() && P.Cells[Defs.back().First].In == Sgprs &&
             opcodeHas(MI.getOpcode(), OpcodeFact::WritesLaneMasks) &&
             shortFormOf(P.G, MI.getOpcode())) {
    P.groupOf(Defs.back().First).WantsVcc = true;
  }
}

void Describer::append(MachineInstr &MI, uint32_t Traits) {
  Defs.clear();
  Uses.clear();
  Traits |= traitsOf(MI);
  SmallVector<const MachineOperand *, 4> Written;
  for (const auto [Index, MO] : enumerate(MI.operands())) {
    if (!MO.isReg() || !MO.getReg())
      continue;
    if (MO.isEarlyClobber())
      Traits |= HasEarlyResult;
    if (MO.getReg().isPhysical()) {
      MO.isDef() ? Written.push_back(&MO) : void(Traits |= notePhysical(MO));
      continue;
    }
    Operand Each = P.operandFor(MO.getReg(), MO.getSubReg());
    Each.Index = Index;
    Each.IsEarly = MO.isEarlyClobber();
    if (MO.isDef() && (MO.getSubReg() || P.isDefined(Each.First)))
      P.decline("it is not in SSA form", &MI);
    else if (MO.isUse() && MO.isTied() && !(Traits & IsLooselyTied))
      tie(MO, Each);
    (MO.isDef() ? Defs : Uses).push_back(Each);
  }
  for (const MachineOperand *MO : Written)
    Traits |= notePhysical(*MO);
  if (MI.isCopy() && !Defs.empty() && P.Cells[Defs[0].First].In != Sgprs)
    Traits |= ReadsExec;
  noteWishes(MI);
  P.Blocks[Here].Order.push_back(P.add(Instr::Machine, Here, &MI, Defs, Uses, Traits));
}

void Describer::append(const Pairs &Moved, MachineInstr *StandsFor, uint32_t Traits) {
  if (Moved.To.empty() && !StandsFor)
    return;
  if (!Moved.To.empty() && P.Cells[Moved.To[0].First].In != Sgprs)
    Traits |= ReadsExec;
  P.Blocks[Here].Order.push_back(P.add(Instr::Move, Here, StandsFor, Moved.To, Moved.From, Traits));
}

void Describer::appendUpdate(MachineInstr &MI) {
  Uses.clear();
  for (const auto [Index, MO] : enumerate(MI.operands()))
    if (MO.isReg() && MO.getReg().isVirtual())
      Uses.emplace_back(P.operandFor(MO.getReg(), MO.getSubReg())).Index = Index;
  for (const CellId C : Uses[0].cells())
    P.Cells[C].StaysInRegister = true;
  P.Blocks[Here].Order.push_back(
      P.add(Instr::Machine, Here, &MI, {}, Uses, IsBoundary | WritesScc));
}
