// Operations across the lanes of a wave, on values of any type.

#include "gisel/Views.h"
#include "legalizer/arithmetic/Lowering.h"
#include "legalizer/core/Legalizer.h"

using namespace wavesel;

namespace {

/// Convergent, so it stays in its block and is never shared.
Register acrossLanes(Builder &B, Intrinsic::ID ID, Parts Sources, ArrayRef<int64_t> Imms = {}) {
  const MachineInstrBuilder New = B.pinned(G_INTRINSIC_CONVERGENT, ID, B.typeOf(Sources[0]));
  for (Register R : Sources)
    New.addUse(R);
  for (int64_t Imm : Imms)
    New.addImm(Imm);
  return New.getReg(0);
}

/// Lane operations move one word at a time. \p Data has a bit for each source that is the value.
Outcome wordByWord(Legalizer &L, MachineInstr &MI, unsigned Data) {
  // mov.dpp is update.dpp with the source as the old value too.
  const bool IsMove = opOf(MI) == AMDGCN(mov_dpp);
  const Intrinsic::ID ID = IsMove ? Intrinsic::amdgcn_update_dpp : intrinsicOf(MI);
  if (!L.B.has(intrinsicOp(ID), S32))
    return Outcome::Unsupported;
  const ArrayRef<MachineOperand> Operands = sourcesOf(MI);
  SmallVector<Words, 4> Sources;
  for (const MachineOperand &MO : Operands)
    Sources.push_back(MO.isReg() ? L.V.wordsOf(MO.getReg()) : Words());
  // A constant is the same in every lane.
  const bool IsRead = ID == Intrinsic::amdgcn_readfirstlane || ID == Intrinsic::amdgcn_readlane;
  Words Results;
  for (size_t Word = 0; Word < Sources[0].size(); ++Word) {
    if (IsRead && L.B.valueOf(Sources[0][Word])) {
      Results.push_back(Sources[0][Word]);
      continue;
    }
    const auto New = L.B.pinned(MI.getOpcode(), ID, S32);
    if (IsMove)
      New.addUse(Sources[0][Word]);
    for (auto [I, MO] : enumerate(Operands))
      MO.isReg() ? New.addUse(Sources[I][(Data >> I) & 1 ? Word : 0]) : New.add(MO);
    Results.push_back(New.getReg(0));
  }
  L.V.defineWords(resultOf(MI), L.B.typeOf(resultOf(MI)), Results);
  return Outcome::Done;
}

bool hasDppControl(const Gpu &G, uint64_t Control) {
  const bool IsGfx10 = G.has(HasGfx10Insts);
  if (Control >= 0x150)
    return Control < 0x160 ? IsGfx10 || G.has(HasGfx90aInsts) : Control < 0x170 && IsGfx10;
  // Shifts of the whole wave and broadcasts of a row went with gfx10; the mirrors stayed.
  if (Control >= 0x130)
    return Control == 0x140 || Control == 0x141 ||
           (!IsGfx10 && (Control < 0x140 ? Control % 4 == 0 : Control < 0x144));
  return Control < 0x100 || Control % 16;
}

Outcome ballot(Legalizer &L, MachineInstr &MI, Register Vote) {
  Builder &B = L.B;
  const LLT Ty = B.typeOf(resultOf(MI));
  if (Ty != S32 && Ty != S64)
    return Outcome::Unsupported;
  if (B.valueOf(Vote) == 0U)
    return L.define(MI, B.constant(Ty, 0));
  const Register Mask = B.pinned(G_INTRINSIC_CONVERGENT, Intrinsic::amdgcn_ballot, B.G.maskType())
                            .addUse(Vote)
                            .getReg(0);
  return L.define(MI, Ty == S64 ? B.to64(Mask, false) : B.lo(Mask));
}

Outcome inverseBallot(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  const LLT Ty = L.V.typeOf(sourceAt(MI, 0));
  if (Ty != B.G.maskType() && Ty != S64)
    return Outcome::Unsupported;
  const Register Whole = L.V.only(sourceAt(MI, 0)), Mask = B.G.isWave32() ? B.lo(Whole) : Whole;
  if (const auto Bits = B.valueOf(Mask); Bits == 0U || Bits == lowMask(B.G.waveSize()))
    return L.define(MI, B.boolean(*Bits));
  return L.define(
      MI, B.pinned(MI.getOpcode(), Intrinsic::amdgcn_inverse_ballot, S1).addUse(Mask).getReg(0));
}

/// `amdgcn.icmp` and `fcmp` are ballots of a comparison.
Outcome compareAcrossWave(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  const auto P = CmpInst::Predicate(immediateAt(MI, 2));
  const bool IsFloat = opOf(MI) == AMDGCN(fcmp);
  if (IsFloat ? !CmpInst::isFPPredicate(P) : !CmpInst::isIntPredicate(P))
    return L.define(MI, B.undef(B.typeOf(resultOf(MI))));
  const unsigned Bits = bitsOf(L.V.typeOf(sourceAt(MI, 0)));
  if (Bits > 64)
    return Outcome::Unsupported;
  auto Source = [&](unsigned I) {
    const Register X = L.V.only(sourceAt(MI, I));
    if (IsFloat)
      return L.V.whole(sourceAt(MI, I));
    return B.extend(Bits == 1 ? B.toWord(X) : X, Bits, CmpInst::isSigned(P));
  };
  const Register X = Source(0);
  return ballot(L, MI, B.compare(P, X, Source(1)));
}

Outcome moveByDpp(Legalizer &L, MachineInstr &MI) {
  const DppView Move(MI);
  const int64_t Control = Move.control();
  if (L.B.G.has(HasDpp) && !hasDppControl(L.B.G, Control))
    return L.refuse("the DPP control 0x" + utohexstr(uint32_t(Control), /*LowerCase=*/true));
  // A broadcast within rows can move two words at once.
  if (Move.hasOld() && Control >= 0x150 && bitsOf(L.B.typeOf(resultOf(MI))) == 64 &&
      L.B.has(AMDGCN(update_dpp), S64))
    return L.keep(MI);
  return wordByWord(L, MI, 0b11);
}

Outcome shuffle(Legalizer &L, MachineInstr &MI) {
  using namespace Intrinsic;
  Builder &B = L.B;
  // In wave64, gfx10 and gfx11 permute each half of the wave on its own.
  const bool InHalves = !B.G.isWave32() && B.G.has(HasGfx10Insts) && !B.G.has(HasGfx12Insts);
  if (!B.has(InHalves ? AMDGCN(permlane64) : AMDGCN(ds_bpermute), S32))
    return Outcome::Unsupported;
  const Register Lane = L.V.only(sourceAt(MI, 1)), Address = B.shl(Lane, 2);
  Words W = L.V.wordsOf(sourceAt(MI, 0));
  for (Register &Word : W) {
    const Register Near = acrossLanes(B, amdgcn_ds_bpermute, {Address, Word});
    if (!InHalves) {
      Word = Near;
      continue;
    }
    // The lane across from the wanted one may be inactive, and must still pass the value on.
    const Register Poison = B.undef(S32);
    const Register Swapped =
        acrossLanes(B, amdgcn_permlane64, acrossLanes(B, amdgcn_set_inactive, {Word, Poison}));
    const Register From = acrossLanes(B, amdgcn_set_inactive, {Address, Poison});
    const Register Far =
        acrossLanes(B, amdgcn_strict_wwm, acrossLanes(B, amdgcn_ds_bpermute, {From, Swapped}));
    const Register Own = B.op(AMDGCN(mbcnt_lo), B.word(-1), B.word(0));
    Word = B.select(B.compare(CmpInst::ICMP_EQ, B.bitAnd(B.bitXor(Own, Lane), 32), 0), Near, Far);
  }
  L.V.defineWords(resultOf(MI), B.typeOf(resultOf(MI)), W);
  return Outcome::Done;
}

/// One element of a wave reduction. The table has words, pairs of words and floats.
class Reducer {
  Builder &B;
  Intrinsic::ID ID;
  unsigned Bits;
  bool Signed = ID == Intrinsic::amdgcn_wave_reduce_min || ID == Intrinsic::amdgcn_wave_reduce_max;
  bool IsMin = ID == Intrinsic::amdgcn_wave_reduce_min || ID == Intrinsic::amdgcn_wave_reduce_umin;
  bool Orders = Signed || IsMin || ID == Intrinsic::amdgcn_wave_reduce_umax;

  Register native(Intrinsic::ID Name, Register X) const {
    using namespace Intrinsic;
    const bool PicksBits =
        Orders || is_contained({amdgcn_wave_reduce_and, amdgcn_wave_reduce_or,
                                amdgcn_wave_reduce_fmin, amdgcn_wave_reduce_fmax},
                               ID);
    return PicksBits && B.valueOf(X) ? X : acrossLanes(B, Name, X, 0);
  }

  /// Four DPP steps give each lane its row's total; the rows are then read one by one.
  Register ofDoubles(Register X) const {
    using namespace Intrinsic;
    const Op Step = ID == amdgcn_wave_reduce_fmin   ? G_FMINNUM_IEEE
                    : ID == amdgcn_wave_reduce_fmax ? G_FMAXNUM_IEEE
                                                    : G_FADD;
    auto OnHalves = [&](Register Whole, auto Move) {
      auto [Lo, Hi] = B.split(Whole);
      Lo = Move(Lo, 0);
      return B.merge(Lo, Move(Hi, 1));
    };
    const Register Neutral = B.real(S64, Step == G_FADD ? -0.0 : std::nan(""));
    X = ID == amdgcn_wave_reduce_fsub ? B.fneg(X) : Step == G_FADD ? X : B.op(G_FCANONICALIZE, X);
    X = OnHalves(X, [&](Register W, bool IsHigh) {
      return acrossLanes(B, amdgcn_set_inactive, {W, IsHigh ? B.hi(Neutral) : B.lo(Neutral)});
    });
    for (const int64_t Control : {0xb1, 0x4e, 0x141, 0x140})
      X = B.op(Step, X, OnHalves(X, [&](Register W, bool) {
                 return acrossLanes(B, amdgcn_update_dpp, {B.undef(S32), W}, {Control, 15, 15, 0});
               }));
    Register Total;
    for (unsigned Lane = 0; Lane < B.G.waveSize(); Lane += 16) {
      const Register Row = OnHalves(X, [&](Register W, bool) {
        return acrossLanes(B, amdgcn_strict_wwm,
                           acrossLanes(B, amdgcn_readlane, {W, B.word(Lane)}));
      });
      Total = Total ? B.op(Step, Total, Row) : Row;
    }
    return Total;
  }

  /// Each word is reduced among the lanes that won in all the higher ones.
  void orderWords(MutableArrayRef<Register> W) const {
    using namespace Intrinsic;
    W.back() = B.extend(W.back(), ((Bits - 1) % 32) + 1, Signed);
    Register Ties = B.boolean(true);
    for (Register &Word : reverse(W)) {
      const Intrinsic::ID Unsigned = IsMin ? amdgcn_wave_reduce_umin : amdgcn_wave_reduce_umax;
      const Register Best =
          native(&Word == &W.back() ? ID : Unsigned, B.select(Ties, Word, IsMin ? -1 : 0));
      Ties = B.bitAnd(Ties, B.compare(CmpInst::ICMP_EQ, std::exchange(Word, Best), Best));
    }
  }

  void sumWords(MutableArrayRef<Register> W) const {
    Register Carry = B.constant(S64, 0);
    for (Register &Word : W) {
      const Register Sum = B.add(native(ID, B.to64(Word, false)), Carry);
      Word = B.lo(Sum);
      Carry = B.ashr(Sum, 32);
    }
  }

public:
  Reducer(Builder &B, Intrinsic::ID ID, unsigned Bits) : B(B), ID(ID), Bits(Bits) {}

  bool reduce(MutableArrayRef<Register> W) const {
    using namespace Intrinsic;
    Register &X = W[0];
    if (is_contained({amdgcn_wave_reduce_fadd, amdgcn_wave_reduce_fsub, amdgcn_wave_reduce_fmin,
                      amdgcn_wave_reduce_fmax},
                     ID)) {
      if (Bits == 16)
        X = B.fromHalf(B.convert(G_FPTRUNC, S16, native(ID, B.convert(G_FPEXT, S32, B.toHalf(X)))));
      else if (Bits == 32 || (Bits == 64 && B.has(AMDGCN(update_dpp), S32)))
        X = Bits == 32 ? native(ID, X) : ofDoubles(X);
      else
        return false;
    } else if (Bits == 1) {
      X = B.toBool(native(ID, B.select(X, B.word(Signed ? -1 : 1), 0)));
    } else if (Bits <= 64) {
      X = native(ID, Orders ? B.extend(X, Bits, Signed) : X);
    } else if (Orders) {
      orderWords(W);
    } else if (ID == amdgcn_wave_reduce_add || ID == amdgcn_wave_reduce_sub) {
      sumWords(W);
    } else {
      for (Register &Word : W)
        Word = native(ID, Word);
    }
    return true;
  }
};

Outcome reduceWave(Legalizer &L, MachineInstr &MI) {
  const LLT Ty = L.B.typeOf(resultOf(MI));
  const Shape S(Ty);
  const Reducer R(L.B, intrinsicOf(MI), S.Bits);
  Words Elements = L.V.elementsOf(sourceAt(MI, 0));
  for (size_t At = 0; At < Elements.size(); At += S.partsPerElement())
    if (!R.reduce(MutableArrayRef(Elements).slice(At, S.partsPerElement())))
      return Outcome::Unsupported;
  L.V.defineElements(resultOf(MI), Ty, Elements);
  return Outcome::Done;
}

} // namespace

std::optional<Outcome> Legalizer::lane(MachineInstr &MI) {
  switch (const Op O = opOf(MI)) {
  case AMDGCN(readfirstlane):
  case AMDGCN(readlane):
  case AMDGCN(permlane64):
  case AMDGCN(mov_dpp8):
  case AMDGCN(wqm):
  case AMDGCN(softwqm):
  case AMDGCN(strict_wqm):
  case AMDGCN(wwm):
  case AMDGCN(strict_wwm):
    return wordByWord(*this, MI, 0b1);
  case AMDGCN(set_inactive_chain_arg):
    MI.getOperand(1).setIntrinsicID(Intrinsic::amdgcn_set_inactive);
    [[fallthrough]];
  case AMDGCN(set_inactive):
  case AMDGCN(permlane16):
  case AMDGCN(permlanex16):
    return wordByWord(*this, MI, 0b11);
  case AMDGCN(mov_dpp):
  case AMDGCN(update_dpp):
    return moveByDpp(*this, MI);
  case AMDGCN(writelane):
    return wordByWord(*this, MI, 0b101);
  case AMDGCN(wave_shuffle):
    return shuffle(*this, MI);
  case AMDGCN(ballot):
    return ballot(*this, MI, V.only(sourceAt(MI, 0)));
  case AMDGCN(icmp):
  case AMDGCN(fcmp):
    return compareAcrossWave(*this, MI);
  case AMDGCN(inverse_ballot):
    return inverseBallot(*this, MI);
  default:
    if (O >= AMDGCN(wave_reduce_add) && O <= AMDGCN(wave_reduce_xor))
      return reduceWave(*this, MI);
    return std::nullopt;
  }
}
