// The instructions of the input are kept and renamed, so they keep their lines and flags.

#include "backend/program/Write.h"

#include "backend/program/Variables.h"
#include "gisel/target/Encodings.h"

#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace wavesel;
using namespace wavesel::backend;

/// The same operands, with a result that may be anywhere.
static void untie(MachineInstr &MI, const Gpu &G) {
  constexpr unsigned AddendAt = 6;
  MI.untieRegOperand(AddendAt);
  MI.setDesc(G.TII.get(MI.getOpcode() == V_MAC_F32_e64    ? V_MAD_F32_e64
                       : MI.getOpcode() == V_FMAC_F32_e64 ? V_FMA_F32_e64
                                                          : V_FMA_F64_e64));
}

void backend::writeOrder(Program &P, const Allocation *Found) {
  P.IsWritten = true;
  for (MachineInstr *MI : P.Replaced)
    MI->eraseFromParent();
  for (const Block &B : P.Blocks)
    for (const InstrId Id : B.Order) {
      const Instr &I = P.Instrs[Id];
      if (I.Kind != Instr::Machine && (Found || !I.MI))
        continue;
      if (I.MI->getParent())
        B.MBB->splice(B.MBB->end(), B.MBB, I.MI);
      else
        B.MBB->push_back(I.MI);
      if (Found && I.is(IsLooselyTied) &&
          Found->Places[P.defs(I)[0].First] != Found->Places[P.uses(I).back().First])
        untie(*I.MI, P.G);
    }
}

namespace {

class Writer {
  Program &P;
  const Allocation &Found;
  const TargetInstrInfo &TII = P.G.TII;
  SmallVector<int> Slots;
  ArrayRef<Step> Steps = Found.Steps;
  std::optional<Variables> Tracked;
  MachineBasicBlock *MBB = nullptr;
  MachineBasicBlock::iterator Next;

  MCRegister registerAt(File In, unsigned Place, unsigned Count) const {
    return P.Registers.at(In, P.halvesIn(Place), P.halvesIn(Count));
  }
  MCRegister registerOf(const Operand &Of) const {
    return registerAt(P.Cells[Of.First].In, Found.Places[Of.First], Of.Count);
  }
  MCRegister holderOf(unsigned Lane) const {
    return P.Registers.word(Vgprs, Found.LaneHolders[Lane / P.G.waveSize()]);
  }

  /// From gfx103x on, a carry that nobody wants can go nowhere.
  bool isIdleCarry(const Instr &I, const Operand &Def) const {
    return Def.Index == 1 && P.G.has(HasGfx103Insts) && P.Cells[Def.First].In == Sgprs &&
           opcodeHas(I.MI->getOpcode(), OpcodeFact::WritesLaneMasks) &&
           Found.IsRead.find_first_in(Def.First, Def.First + Def.Count) < 0;
  }

  void rename(const Instr &I) {
    auto Set = [&](const Operand &Of, MCRegister To) -> MachineOperand & {
      MachineOperand &MO = I.MI->getOperand(Of.Index);
      MO.setReg(To);
      MO.setSubReg(0);
      return MO;
    };
    for (const Operand &Def : P.defs(I))
      if (Def.Index != Operand::Unlisted)
        Set(Def, !isIdleCarry(I, Def) ? registerOf(Def)
                 : P.G.isWave32()     ? Phys::SGPR_NULL
                                      : Phys::SGPR_NULL64);
    for (const Operand &Use : P.uses(I))
      if (Use.Index != Operand::Unlisted)
        if (MachineOperand &MO = Set(Use, registerOf(Use)); MO.isUse()) {
          MO.setIsKill(false);
          MO.setIsUndef(none_of(Use.cells(), [&](CellId C) { return P.isDefined(C); }));
        }
    // Or the prologue would keep things where a callee writes.
    if (I.is(IsCall))
      for (const MachineOperand &MO : I.MI->operands())
        if (MO.isRegMask())
          P.MRI.addPhysRegsUsedFromRegMask(MO.getRegMask());
    // Later passes must not move a copy of VGPRs past a change of EXEC.
    if (I.MI->isCopy() && I.is(ReadsExec) && !I.MI->readsRegister(Phys::EXEC, &P.G.TRI))
      MachineInstrBuilder(P.MF, I.MI).addUse(Phys::EXEC, RegState::Implicit);
    Next = std::next(MachineBasicBlock::iterator(I.MI));
  }

  MachineInstrBuilder build(const Instr &I, unsigned Opcode, MCRegister To) {
    return BuildMI(*MBB, Next, I.MI ? I.MI->getDebugLoc() : DebugLoc(), TII.get(Opcode), To);
  }

  void copy(const Step &S) {
    const MachineInstrBuilder Copy =
        build(P.Instrs[S.Of], COPY, registerAt(S.ToFile, S.To, S.Count))
            .addUse(registerAt(S.FromFile, S.From, S.Count));
    if (S.ToFile != Sgprs)
      Copy.addUse(Phys::EXEC, RegState::Implicit);
    Added.push_back({Copy, Instr::Move, S.Result});
  }

  void copyOverBridge(const Step &S, uint16_t Bridge) {
    for (const unsigned At : seq(unsigned(S.Count))) {
      copy({S.Of, S.Result, Vgprs, S.FromFile, 1, Bridge, uint16_t(S.From + At)});
      copy({S.Of, S.Result, Agprs, Vgprs, 1, uint16_t(S.To + At), Bridge});
    }
  }

  void move(InstrId Id) {
    for (; !Steps.empty() && Steps.front().Of == Id; Steps = Steps.drop_front())
      if (const Step &S = Steps.front(); Found.Bridge && S.ToFile == Agprs && S.FromFile != Vgprs)
        copyOverBridge(S, *Found.Bridge);
      else
        copy(S);
  }

  /// In a callee the pseudos have LLVM save the holder in all lanes.
  void transfer(const Instr &I) {
    const bool Stores = I.Kind == Instr::Store;
    const Operand &Value = Stores ? P.uses(I)[0] : P.defs(I)[0],
                  &Slot = Stores ? P.defs(I)[0] : P.uses(I)[0];
    const MCRegister R = registerOf(Value);
    const unsigned Place = Found.Places[Slot.First], Lane = Place % P.G.waveSize();
    if (P.Cells[Slot.First].In == Stack) {
      const TargetRegisterClass *RC =
          P.G.regClass(P.halvesIn(Value.Count) == 1       ? Class::VGPR_16
                       : P.Cells[Value.First].In == Agprs ? Class::AGPR_32
                                                          : Class::VGPR_32);
      Stores
          ? TII.storeRegToStackSlot(*MBB, Next, R, /*isKill=*/false, Slots[Place], RC, Register())
          : TII.loadRegFromStackSlot(*MBB, Next, R, Slots[Place], RC, Register());
    } else if (Stores) {
      build(I, P.isEntryPoint() ? V_WRITELANE_B32 : SI_SPILL_S32_TO_VGPR, holderOf(Place))
          .addUse(R)
          .addImm(Lane)
          .addUse(holderOf(Place));
    } else {
      build(I, P.isEntryPoint() ? V_READLANE_B32 : SI_RESTORE_S32_FROM_VGPR, R)
          .addUse(holderOf(Place))
          .addImm(Lane);
    }
    Added.push_back({&*std::prev(Next), I.Kind, Value.First});
  }

  void addLiveIns(const Block &B, ArrayRef<CellId> Live) {
    PerFile<WordSet> Listed;
    auto Add = [&](File In, unsigned Word) {
      if (In > Agprs || Listed[In].has(Word))
        return;
      Listed[In].add(Word);
      const MCRegister R = P.Registers.word(In, Word);
      if (!MBB->isEntryBlock() ||
          none_of(MBB->liveins(), [&](auto &Old) { return P.G.TRI.regsOverlap(Old.PhysReg, R); }))
        MBB->addLiveIn(R);
    };
    for (const CellId C : Live)
      Add(P.Cells[C].In, Found.Places[C] / P.CellsPerWord);
    for (const Operand &Arriving : P.defs(P.Instrs[B.Order.front()]))
      for (const CellId C : Arriving.cells())
        Add(P.Cells[C].In, Found.Places[C] / P.CellsPerWord);
    for (const unsigned Holder : Found.LaneHolders)
      if (MBB->isEntryBlock())
        BuildMI(*MBB, Next, DebugLoc(), TII.get(IMPLICIT_DEF), P.Registers.word(Vgprs, Holder));
      else
        Add(Vgprs, Holder);
  }

public:
  SmallVector<Overhead, 0> Added;

  Writer(Program &P, const Allocation &Found) : P(P), Found(Found) {
    while (Slots.size() < Found.StackSlots)
      Slots.push_back(P.MF.getFrameInfo().CreateSpillStackObject(4, Align(4)));
    if (!P.Variables.empty())
      Tracked.emplace(P, Found);
  }

  void write(const Block &B, ArrayRef<CellId> Live) {
    MBB = B.MBB;
    const auto *First =
        find_if(B.Order, [&](InstrId Id) { return P.Instrs[Id].Kind == Instr::Machine; });
    Next = First == B.Order.end() ? MBB->end() : MachineBasicBlock::iterator(P.Instrs[*First].MI);
    SmallVector<MachineInstr *, 32> Dissolved(make_pointer_range(make_range(MBB->begin(), Next)));
    erase_if(Dissolved, [](const MachineInstr *MI) { return MI->isDebugInstr(); });
    addLiveIns(B, Live);
    if (Tracked)
      Tracked->startOn(Live);
    for (const InstrId Id : B.Order) {
      const Instr &I = P.Instrs[Id];
      if (I.Kind == Instr::Machine)
        rename(I);
      else if (I.Kind == Instr::Move)
        move(Id);
      else if (I.Kind == Instr::Store || I.Kind == Instr::Reload)
        transfer(I);
      else if (I.Kind == Instr::Remake)
        Added.push_back(
            {build(I, I.MI->getOpcode(), registerOf(P.defs(I)[0])).add(I.MI->getOperand(1)), I.Kind,
             P.defs(I)[0].First});
      if (Tracked)
        Tracked->placeAfter(Id, Next);
    }
    for (MachineInstr *MI : Dissolved)
      MI->eraseFromParent();
  }
};

} // namespace

SmallVector<Overhead, 0> backend::writeRegisters(Program &P, const Liveness &Live,
                                                 const Allocation &Found) {
  Writer W(P, Found);
  for (const auto [B, In] : zip(P.Blocks, Live.In))
    W.write(B, In);
  P.MRI.clearVirtRegs();
  P.MF.getProperties().resetIsSSA().setNoPHIs().setNoVRegs().setTiedOpsRewritten();
  return std::move(W.Added);
}
