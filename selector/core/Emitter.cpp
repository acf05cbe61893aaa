// Operand legality, and the placing of constants and copies next to their users.

#include "selector/core/Emitter.h"

#include "gisel/target/InlineConstants.h"

using namespace wavesel;

void Emitter::startOn(MachineInstr &MI) {
  constexpr uint32_t FastMath = (MachineInstr::FmReassoc << 1) - MachineInstr::FmNoNans;
  if (Block != MI.getParent())
    Moves.clear();
  Block = MI.getParent();
  InsertPoint = MI;
  if (Location != MI.getDebugLoc())
    Location = MI.getDebugLoc();
  Flags = MI.getFlags() & FastMath;
  ++Step;
}

void Emitter::startAtEndOf(MachineBasicBlock &MBB) {
  Moves.clear();
  Block = &MBB;
  InsertPoint = MBB.getFirstTerminator();
  Location = {};
  Flags = 0;
}

bool Emitter::isJustAbove(const MachineInstr &MI) const {
  auto Next = MachineBasicBlock::const_iterator(MI);
  for (unsigned Left = 48; Left && Next != InsertPoint && !Next->hasUnmodeledSideEffects(); --Left)
    Next = next_nodbg(Next, MachineBasicBlock::const_iterator(Block->end()));
  return Next == InsertPoint;
}

Source Emitter::of(Register R) const {
  const TargetRegisterClass &RC = *MRI.getRegClass(R);
  Source S{G.isScalar(RC) ? Source::Scalar : Source::Vector, R, unsigned(RC.MC->getSizeInBits())};
  S.InAgprs = G.isAccumulator(RC);
  return S;
}

Source Emitter::wordsOf(Source S, unsigned First, unsigned Count) const {
  WAVESEL_ASSERT(!S.isRegister() || (First + Count) * 32 <= S.Bits,
                 "the words lie in the register");
  if (S.Bits == Count * 32)
    return S;
  S.Bits = Count * 32;
  if (S.isConstant())
    S.Value = SignExtend64<32>(S.Value >> (32 * First));
  else if (S.isRegister())
    S.Sub = Subregisters[Count][First + (S.Sub ? G.TRI.getSubRegIdxOffset(S.Sub) / 32 : 0)];
  return S;
}

Source Emitter::lowHalf(Source S) const {
  if (S.isVector() && S.Bits == 32) {
    S.Sub = G.TRI.composeSubRegIndices(S.Sub, lo16);
    S.Bits = 16;
  }
  return S;
}

static bool isShortMove(const Source &S) { return S.Value >= -16 && S.Value <= INT32_MAX; }

void Emitter::copy(Register To, Source From) {
  WAVESEL_ASSERT(!From.Mods, "a copy has no modifiers");
  if (From.Kind == Source::Undefined) {
    raw(IMPLICIT_DEF).addDef(To);
    return;
  }
  const TargetRegisterClass &RC =
      To.isVirtual() ? *MRI.getRegClass(To) : *G.TRI.getPhysRegBaseClass(To.asMCReg());
  const unsigned Bits = RC.MC->getSizeInBits();
  const bool IsScalar = G.isScalar(RC);
  if (Bits == 16 && !From.isVector()) {
    emit(V_MOV_B16_t16_e64, To, From);
  } else if (const auto Words = IsScalar || To.isPhysical() || From.isIn(bankOf(To))
                                    ? SmallVector<Source, 4>()
                                    : looseWords(From);
             !Words.empty()) {
    sequence(To, Words);
  } else if (From.isRegister()) {
    From = Bits == 16 ? lowHalf(From) : From;
    raw(COPY).addDef(To).addUse(From.Reg, {}, From.Sub);
  } else if (From.Kind == Source::FrameSlot) {
    raw(IsScalar ? S_MOV_B32 : V_MOV_B32_e32).addDef(To).addFrameIndex(int(From.Value));
  } else if (G.isAccumulator(RC) && Bits == 32 && From.Value >= -16 && From.Value <= 64) {
    raw(V_ACCVGPR_WRITE_B32_e64).addDef(To).addImm(From.Value);
  } else if (G.isAccumulator(RC)) {
    copy(To, inBank(Bank::Vector, From, Bits)); // An AGPR takes no literal.
  } else if (Bits == 32) {
    raw(IsScalar ? S_MOV_B32 : V_MOV_B32_e32).addDef(To).addImm(SignExtend64<32>(From.Value));
  } else if (!IsScalar) {
    raw(V_MOV_B64_PSEUDO).addDef(To).addImm(From.Value);
  } else if (isShortMove(From)) {
    raw(S_MOV_B64).addDef(To).addImm(From.Value);
  } else if (To.isPhysical() || G.has(HasGfx10Insts)) {
    raw(S_MOV_B64_IMM_PSEUDO).addDef(To).addImm(From.Value);
  } else {
    // With one place on the constant bus, LLVM's peephole pass takes any such pseudo for an inline
    // constant, and folds it into a multiply-add.
    From.Bits = 64;
    sequence(To, {wordsOf(From, 0), wordsOf(From, 1)});
  }
}

Source Emitter::inBank(Bank B, Source S, unsigned Bits) {
  if (S.isIn(B))
    return S;
  Bits = std::max(Bits, 32U);
  WAVESEL_ASSERT(B != Bank::Scalar || !S.isVector(), "only regbank brings a VGPR to an SGPR");
  // Not shared: a matrix instruction overwrites it, and gfx908 cannot copy one AGPR to another.
  if (B == Bank::Accumulator) {
    const Register R = newRegister(B, Bits);
    copy(R, S);
    return of(R);
  }
  const uint64_t Shape = uint64_t(S.Sub) << 20 | Bits << 4 | S.Kind << 1 | (B == Bank::Vector);
  const MoveKey Key{S.Value, Shape << 32 | S.Reg.id()};
  Move &M = Moves[Key];
  // A sequence cannot move up without its pieces, which are shared on their own.
  if (!M.MI || (M.Step != Step && M.MI->isRegSequence())) {
    const Register R = newRegister(B, Bits);
    copy(R, S.toggled(S.Mods));
    Moves[Key] = {&*std::prev(InsertPoint), Step};
    return of(R).toggled(S.Mods);
  }
  // The walk goes up the block, so this user is the first so far.
  if (M.Step != Step)
    Block->splice(InsertPoint, Block, M.MI);
  M.Step = Step;
  return of(regAt(*M.MI, 0)).toggled(S.Mods);
}

Register Emitter::inRegister(Bank B, Source S, unsigned Bits) {
  S = inBank(B, S, Bits);
  if (!S.Sub)
    return S.Reg;
  const Register R = newRegister(B, Bits);
  copy(R, S);
  return R;
}

static bool isLiteralWord(const Source &S) {
  return S.isConstant() && S.Bits == 32 && !isInlineInteger(S.Value);
}

void Emitter::sequence(Register To, Sources Pieces) {
  const Bank B = bankOf(To);
  SmallVector<Source, 16> Placed;
  const bool MovesPairs = B == Bank::Vector && G.has(HasVgprAlign2);
  for (size_t I = 0, Bits = 0; I < Pieces.size(); Bits += Placed.back().Bits, ++I) {
    Source Piece = Pieces[I];
    // Two words that are a pair of SGPRs take one move.
    if (MovesPairs && Piece.Kind == Source::Scalar && Piece.Sub && Piece.Bits == 32 &&
        Bits % 64 == 0 && I + 1 < Pieces.size() && Pieces[I + 1].Reg == Piece.Reg)
      if (const unsigned First = G.TRI.getSubRegIdxOffset(Piece.Sub) / 32;
          First % 2 == 0 && Pieces[I + 1].Sub == Subregisters[1][First + 1])
        Piece = wordsOf(of(Pieces[I++].Reg), First, 2);
    // So do two different literals, which a dual instruction cannot hold.
    if (MovesPairs && G.has(Has64BitLiterals) && Bits % 64 == 0 && I + 1 < Pieces.size() &&
        isLiteralWord(Piece) && isLiteralWord(Pieces[I + 1]) && !Piece.sameAs(Pieces[I + 1])) {
      Piece = int64_t(Make_64(Pieces[++I].Value, Piece.Value));
      Piece.Bits = 64;
    }
    // No subregister is the whole register.
    if (Piece.Bits == of(To).Bits)
      return copy(To, Piece);
    Placed.push_back(inBank(B, Piece, Piece.Bits));
  }
  const MachineInstrBuilder MI = raw(REG_SEQUENCE).addDef(To);
  unsigned Word = 0;
  for (const Source &Piece : Placed) {
    MI.addUse(Piece.Reg, {}, Piece.Sub).addImm(Subregisters[Piece.Bits / 32][Word]);
    Word += Piece.Bits / 32;
  }
  WAVESEL_ASSERT(Word * 32 == of(To).Bits, "the pieces fill the tuple");
}

Source Emitter::sequence(Bank B, Sources Pieces) {
  unsigned Bits = 0;
  for (const Source &Piece : Pieces)
    Bits += Piece.Bits;
  const Register R = newRegister(B, Bits);
  sequence(R, Pieces);
  return of(R);
}

namespace {

/// The scalars and the one literal that an instruction reads.
class ConstantBus {
  /// A constant counts once for each register that it is put into, and once as the literal.
  using Entry = std::pair<Source, unsigned>;
  static constexpr unsigned AsLiteral = 0;
  SmallVector<Entry, 4> Read;
  unsigned Limit;

  bool has(const Source &S, unsigned Words) const {
    return any_of(Read, [&](const Entry &E) { return E.second == Words && E.first.sameAs(S); });
  }

  bool add(const Source &S, unsigned Words) {
    if (Read.size() >= Limit)
      return false;
    Read.emplace_back(S, Words);
    return true;
  }

public:
  explicit ConstantBus(const Layout &L) : Limit(L.BusLimit ? L.BusLimit - L.ReadsVcc : ~0U) {}

  /// For \p S in SGPRs.
  bool take(const Source &S, const Slot &In) {
    if (In.ReadsOneSgpr && (S.Mods & (LowFromHigh | HighFromHigh)) != HighFromHigh)
      return false;
    const unsigned Words = divideCeil(In.Bits, 32);
    return has(S, Words) || add(S, Words);
  }

  bool takeLiteral(const Source &S) {
    return has(S, AsLiteral) ||
           (!is_contained(make_second_range(Read), AsLiteral) && add(S, AsLiteral));
  }
};

/// As literals, LLVM prints some denormal doubles in a way that its assembler reads otherwise.
bool isMisprinted(const Source &S, const Slot &In) {
  if (!S.isConstant() || In.Type != OperandType::Float64 || In.isInline(S.Value))
    return false;
  return !Hi_32(S.Value) || (!Lo_32(S.Value) && isInlineInteger(int32_t(Hi_32(S.Value))));
}

} // namespace

bool Emitter::fitsConstantBus(unsigned Opcode, Sources Srcs) {
  const Layout &L = Forms[Opcode];
  ConstantBus Bus(L);
  for (auto [S, Slot] : zip(Srcs, L.Sources)) {
    if (S.isVector() || (S.isConstant() && Slot.isInline(S.Value)))
      continue;
    if (!(S.isConstant() && Slot.TakesLiteral ? Bus.takeLiteral(S) : Bus.take(S, Slot)))
      return false;
  }
  return true;
}

void Emitter::fit(const Layout &L, MutableArrayRef<Source> Srcs) {
  ConstantBus Bus(L);
  // Operands that can only be scalar claim the bus first, then registers, which are there already.
  for (auto [S, Slot] : zip(Srcs, L.Sources))
    if (!Slot.TakesVector && L.BusLimit) {
      if (!(S.isConstant() && Slot.TakesInline && Slot.isInline(S.Value)))
        Bus.take(S = inBank(Bank::Scalar, S, Slot.Bits), Slot);
    }
  for (auto [S, Slot] : zip(Srcs, L.Sources))
    if (S.Kind == Source::Scalar && Slot.TakesVector && !(Slot.TakesScalar && Bus.take(S, Slot)))
      S = inBank(Bank::Vector, S, Slot.Bits);

  for (auto [S, Slot] : zip(Srcs, L.Sources)) {
    if (S.Kind == Source::Undefined && Slot.TakesInline)
      S.Kind = Source::Constant;
    if (isMisprinted(S, Slot)) {
      Source Plain = S.toggled(S.Mods);
      Plain.Bits = 64;
      const Source Pair = sequence(Bank::Vector, {wordsOf(Plain, 0), wordsOf(Plain, 1)});
      // v_div_scale needs its equal sources in one register.
      for (auto [Other, OtherSlot] : zip(Srcs, L.Sources))
        if (isMisprinted(Other, OtherSlot) && Other.Value == Plain.Value)
          Other = Pair.toggled(Other.Mods);
    }
    if (S.isConstant()) {
      // LLVM prints all 32 bits of a bfloat's literal, which the assembler refuses.
      if (Slot.Type == OperandType::Bfloat16)
        S.Value = uint16_t(S.Value);
      else if (Slot.Type == OperandType::Float16 || Slot.Type == OperandType::Int16)
        S.Value = SignExtend64<16>(S.Value);
      else if (Slot.Bits <= 32)
        S.Value = SignExtend64<32>(S.Value);
      if ((Slot.TakesInline && Slot.isInline(S.Value)) || (Slot.TakesLiteral && Bus.takeLiteral(S)))
        continue;
    }
    if (S.Kind == Source::FrameOperand)
      continue;
    if (!S.isRegister()) {
      const bool IsScalar = !Slot.TakesVector || (Slot.TakesScalar && Bus.take(S, Slot));
      S = inBank(IsScalar ? Bank::Scalar : Bank::Vector, S, Slot.Bits);
    }
    if (S.InAgprs && !Slot.TakesAgprs)
      S = inBank(Bank::Vector, S, S.Bits);
    if (Slot.Bits == 16)
      S = lowHalf(S);
    // Some operands reach only the first 256 of gfx1250's VGPRs.
    if (S.Sub && S.isVector() && G.has(Has1024AddressableVgprs) &&
        !Slot.Class->contains(G.regClass(Bank::Vector, S.Bits)->getRegisters().back()))
      S = of(inRegister(Bank::Vector, S.toggled(S.Mods), S.Bits)).toggled(S.Mods);
    if (!S.Sub && S.Reg.isVirtual() && !Slot.Class->hasSubClassEq(MRI.getRegClass(S.Reg)))
      MRI.constrainRegClass(S.Reg, Slot.Class);
  }
}

MachineInstr &Emitter::emit(unsigned Opcode, ArrayRef<Register> Results, Sources Given,
                            ArrayRef<int64_t> Imms) {
  const Layout &L = Forms[Opcode];
  if (L.ShortForm && Given.size() == L.Sources.size() && Given[0].isConstant() &&
      !L.Sources[0].isInline(SignExtend64<32>(Given[0].Value)) && L.Sources[0].Bits == 32 &&
      all_of(Given.drop_front(), [](const Source &S) { return S.isVector(); }) &&
      none_of(Given, [](const Source &S) { return S.Mods; }) &&
      none_of(Imms, [](int64_t Imm) { return Imm; }))
    return emit(L.ShortForm, Results, Given);

  WAVESEL_ASSERT(Given.size() <= L.Sources.size() + (L.ReadsM0 || L.ReadsVcc),
                 "each source has an operand, or goes into M0 or VCC");
  SmallVector<Source, 4> Srcs(Given);
  if (Srcs.size() > L.Sources.size())
    copy(L.ReadsM0 ? Phys::M0 : G.vcc(), Srcs.back());
  Srcs.resize(L.Sources.size());
  fit(L, Srcs);
  for (auto [S, Slot] : zip(Srcs, L.Sources)) {
    WAVESEL_ASSERT(!S.Mods || Slot.HasModifiers, "no modifier is lost");
    WAVESEL_ASSERT(!S.isRegister() || S.Bits == (S.isVector() ? Slot.Bits : alignTo(Slot.Bits, 32)),
                   "a register has its operand's size, in whole words if it is scalar");
    WAVESEL_ASSERT(S.Kind != Source::Vector || Slot.TakesVector || Slot.TakesAgprs,
                   "no VGPR is in a scalar operand");
  }

  MachineInstr &MI = *MF.CreateMachineInstr(*L.Desc, Location, /*NoImplicit=*/true);
  unsigned NextResult = 0, NextSource = 0, NextImm = 0;
  auto AddImm = [&](int64_t Value) { MI.addOperand(MF, MachineOperand::CreateImm(Value)); };
  for (Layout::Role Role : L.Roles) {
    if (Role == Layout::Result) {
      const Slot &S = L.Results[NextResult];
      const bool IsGiven = NextResult < Results.size() && Results[NextResult];
      const Register R = IsGiven ? Results[NextResult]
                                 : newRegister(S.TakesVector ? Bank::Vector : Bank::Scalar, S.Bits);
      MI.addOperand(MF, MachineOperand::CreateReg(R, /*isDef=*/true));
      ++NextResult;
    } else if (Role == Layout::Modifiers) {
      // A rule says how a packed source differs from the plain reading, high half to high half.
      AddImm(Srcs[NextSource].Mods ^ (L.IsPacked ? HighFromHigh : 0));
    } else if (Role == Layout::Immediate) {
      AddImm(NextImm < Imms.size() ? Imms[NextImm++] : 0);
    } else if (const Source &S = Srcs[NextSource++]; S.isRegister()) {
      MI.addOperand(
          MF, MachineOperand::CreateReg(S.Reg, false, false, false, false, false, false, S.Sub));
    } else {
      MI.addOperand(MF, S.isConstant() ? MachineOperand::CreateImm(S.Value)
                                       : MachineOperand::CreateFI(int(S.Value)));
    }
  }
  WAVESEL_ASSERT(all_of(Imms.drop_front(NextImm), [](int64_t Imm) { return !Imm; }),
                 "no immediate is lost");
  for (MCPhysReg R : L.Desc->implicit_defs())
    MI.addOperand(MF, MachineOperand::CreateReg(R, /*isDef=*/true, /*isImp=*/true, /*isKill=*/false,
                                                /*isDead=*/R == Phys::SCC));
  for (MCPhysReg R : L.Desc->implicit_uses())
    MI.addOperand(MF, MachineOperand::CreateReg(R == Phys::VCC ? G.vcc() : MCRegister(R),
                                                /*isDef=*/false, /*isImp=*/true));
  MI.setFlags(L.Desc->mayRaiseFPException() ? Flags | MachineInstr::NoFPExcept : Flags);
  Block->insert(InsertPoint, &MI);
  return MI;
}

MachineInstr &Emitter::keepScc(MachineInstr &MI) {
  MI.findRegisterDefOperand(Phys::SCC, nullptr)->setIsDead(false);
  return MI;
}
