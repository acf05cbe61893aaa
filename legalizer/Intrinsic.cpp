// The target's intrinsics. One that has a row in the table is legal as it is; the others here are
// rewritten into ones that do.

#include "gisel/Resources.h"
#include "legalizer/Legalizer.h"

using namespace wavesel;

namespace {

/// A new intrinsic that is neither shared with an equal one nor moved.
MachineInstrBuilder pinned(Builder &B, unsigned Opcode, Intrinsic::ID ID, LLT Ty) {
  return B.instruction(Opcode).addDef(B.newRegister(Ty)).addIntrinsicID(ID);
}

/// Lane operations move one word at a time. \p Data has a bit for each source that is the value.
Outcome wordByWord(Legalizer &L, MachineInstr &MI, unsigned Data) {
  // mov.dpp is update.dpp with the source as the old value too.
  const bool IsMove = opOf(MI) == AMDGCN(mov_dpp);
  const Intrinsic::ID ID =
      IsMove ? Intrinsic::amdgcn_update_dpp : MI.getOperand(1).getIntrinsicID();
  if (!L.B.has(intrinsicOp(ID), S32))
    return Outcome::Unsupported;
  const auto Operands = drop_begin(MI.explicit_operands(), 2);
  SmallVector<Words, 4> Sources;
  for (const MachineOperand &MO : Operands)
    Sources.push_back(MO.isReg() ? L.V.wordsOf(MO.getReg()) : Words());
  Words Results;
  for (size_t Word = 0; Word < Sources[0].size(); ++Word) {
    const auto New = pinned(L.B, MI.getOpcode(), ID, S32);
    if (IsMove)
      New.addUse(Sources[0][Word]);
    for (auto [I, MO] : enumerate(Operands))
      MO.isReg() ? New.addUse(Sources[I][(Data >> I) & 1 ? Word : 0]) : New.add(MO);
    Results.push_back(New.getReg(0));
  }
  L.V.defineWords(regAt(MI, 0), L.B.typeOf(regAt(MI, 0)), Results);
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
  const LLT Ty = B.typeOf(regAt(MI, 0));
  if (Ty != S32 && Ty != S64)
    return Outcome::Unsupported;
  const Register Mask = pinned(B, G_INTRINSIC_CONVERGENT, Intrinsic::amdgcn_ballot, B.G.maskType())
                            .addUse(Vote)
                            .getReg(0);
  return L.define(MI, Ty == S64 ? B.to64(Mask, false) : B.lo(Mask));
}

/// `amdgcn.icmp` and `fcmp` are ballots of a comparison.
Outcome compareAcrossWave(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  const auto P = CmpInst::Predicate(MI.getOperand(4).getImm());
  const bool IsFloat = opOf(MI) == AMDGCN(fcmp);
  if (IsFloat ? !CmpInst::isFPPredicate(P) : !CmpInst::isIntPredicate(P))
    return L.define(MI, B.undef(B.typeOf(regAt(MI, 0))));
  const unsigned Bits = bitsOf(L.V.typeOf(regAt(MI, 2)));
  if (Bits > 64)
    return Outcome::Unsupported;
  auto Source = [&](unsigned I) {
    const Register X = L.V.only(regAt(MI, I));
    if (IsFloat)
      return L.V.whole(regAt(MI, I));
    return B.extend(Bits == 1 ? B.toWord(X) : X, Bits, CmpInst::isSigned(P));
  };
  const Register X = Source(2);
  return ballot(L, MI, B.compare(P, X, Source(3)));
}

Outcome multiply24(Legalizer &L, MachineInstr &MI, Op High) {
  if (L.B.typeOf(regAt(MI, 0)) != S64)
    return L.keep(MI);
  const Register X = L.V.only(regAt(MI, 2)), Y = L.V.only(regAt(MI, 3));
  const Register Lo = L.B.op(opOf(MI), X, Y);
  return L.define(MI, L.B.merge(Lo, L.B.op(High, X, Y)));
}

/// With a fixed field this is shifts and a mask, which both units have and known bits understand.
/// The hardware reads five bits of the offset and of the width.
Outcome extractField(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  if (B.typeOf(regAt(MI, 0)) != S32)
    return Outcome::Unsupported;
  const std::optional<uint64_t> Offset = B.valueOf(L.V.only(regAt(MI, 3))),
                                Bits = B.valueOf(L.V.only(regAt(MI, 4)));
  if (!Offset || !Bits)
    return L.keep(MI);
  const bool Signed = opOf(MI) == AMDGCN(sbfe);
  const Register Shifted = B.shift(Signed ? G_ASHR : G_LSHR, L.V.only(regAt(MI, 2)), *Offset & 31);
  return L.define(MI, *Bits & 31 ? B.extend(Shifted, *Bits & 31, Signed) : B.word(0));
}

/// Within 2.5 ulp. A huge divisor is scaled down, since its reciprocal would be flushed to zero.
Outcome divideFast(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  const Register X = L.V.only(regAt(MI, 2)), Y = L.V.only(regAt(MI, 3));
  const Register Huge = B.compare(CmpInst::FCMP_OGT, B.fabs(Y), B.real(S32, 0x1p96));
  const Register Small = B.real(S32, 0x1p-32), Scale = B.select(Huge, Small, B.real(S32, 1));
  return L.define(MI, B.fmul(Scale, B.fmul(X, B.op(AMDGCN(rcp), B.fmul(Y, Scale)))));
}

/// The target-independent intrinsics that have no generic opcode.
Outcome foreign(Legalizer &L, MachineInstr &MI) {
  switch (MI.getOperand(numResults(MI)).getIntrinsicID()) {
  case Intrinsic::donothing:
    return Outcome::Done;
  case Intrinsic::arithmetic_fence: {
    // No fold looks through a freeze.
    Words Fenced(L.V.partsOf(regAt(MI, 2)));
    for (Register &Part : Fenced)
      Part = L.B.op(G_FREEZE, Part);
    return L.define(MI, Fenced);
  }
  default:
    return Outcome::Unsupported;
  }
}

Outcome clampedRsq(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  const LLT Ty = B.typeOf(regAt(MI, 0));
  if (Ty == S16)
    return Outcome::Unsupported;
  const Register Largest = B.real(Ty, Ty == S32 ? std::numeric_limits<float>::max()
                                                : std::numeric_limits<double>::max());
  const Register Capped = B.op(G_FMINNUM_IEEE, B.op(AMDGCN(rsq), L.V.only(regAt(MI, 2))), Largest);
  return L.define(MI, B.op(G_FMAXNUM_IEEE, Capped, B.fneg(Largest)));
}

} // namespace

Outcome Legalizer::intrinsic(MachineInstr &MI) {
  const Op O = opOf(MI);
  if (const Resource &R = resourceOf(O)) {
    constexpr Outcome (Legalizer::*ByFamily[])(MachineInstr &) = {
        nullptr,           &Legalizer::buffer, &Legalizer::buffer, &Legalizer::scalarBuffer,
        &Legalizer::image, &Legalizer::ray};
    return (this->*ByFamily[R.Family])(MI);
  }
  switch (O) {
  case ForeignIntrinsic:
    return foreign(*this, MI);
  case AMDGCN(global_load_lds):
  case AMDGCN(load_to_lds):
    return globalToLds(MI);
  case AMDGCN(make_buffer_rsrc):
    return makeDescriptor(MI);
  case AMDGCN(if):
  case AMDGCN(else):
  case AMDGCN(if_break):
  case AMDGCN(loop):
  case AMDGCN(end_cf):
    return keep(MI);
  case AMDGCN(wavefrontsize):
    return define(MI, B.word(B.G.waveSize()));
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
  case AMDGCN(set_inactive):
  case AMDGCN(permlane16):
  case AMDGCN(permlanex16):
    return wordByWord(*this, MI, 0b11);
  case AMDGCN(mov_dpp):
  case AMDGCN(update_dpp):
    if (!hasDppControl(B.G, MI.getOperand(O == AMDGCN(mov_dpp) ? 3 : 4).getImm()))
      return Outcome::Unsupported;
    return wordByWord(*this, MI, 0b11);
  case AMDGCN(writelane):
    return wordByWord(*this, MI, 0b101);
  case AMDGCN(ballot):
    return ballot(*this, MI, V.only(regAt(MI, 2)));
  case AMDGCN(icmp):
  case AMDGCN(fcmp):
    return compareAcrossWave(*this, MI);
  case AMDGCN(inverse_ballot):
    return V.typeOf(regAt(MI, 2)) == B.G.maskType() ? keep(MI) : Outcome::Unsupported;
  case AMDGCN(mul_u24):
    return multiply24(*this, MI, AMDGCN(mulhi_u24));
  case AMDGCN(mul_i24):
    return multiply24(*this, MI, AMDGCN(mulhi_i24));
  case AMDGCN(ubfe):
  case AMDGCN(sbfe):
    return extractField(*this, MI);
  case intrinsicOp(RoundToBfloats):
    return define(MI, B.op(O, V.only(regAt(MI, 2)), V.only(regAt(MI, 3))));
  case AMDGCN(fdiv_fast):
    return divideFast(*this, MI);
  case AMDGCN(rsq_clamp):
    return clampedRsq(*this, MI);
  default:
    break;
  }
  auto WidthAt = [&](unsigned I) {
    const bool IsValue = I < MI.getNumOperands() && MI.getOperand(I).isReg();
    return IsValue ? widthOf(wholeType(V.typeOf(regAt(MI, I)))) : Any;
  };
  // A row for one word or two is for a scalar of that size, unless it says that it packs.
  const bool IsPacked = numResults(MI) && B.typeOf(regAt(MI, 0)).isVector();
  const Row *R = B.G.find(O, {WidthAt(0), WidthAt(firstSource(MI))});
  return R && !(IsPacked && (R->Traits & Canonical)) ? keep(MI) : Outcome::Unsupported;
}

Outcome Legalizer::counter(MachineInstr &MI) {
  constexpr int64_t RealTimeMessage = 131;
  constexpr int64_t ShaderCycles = 29 | (19 << 11); // The register, and its 20 bits.
  auto Read = [&](Intrinsic::ID ID, LLT Ty) {
    return pinned(B, G_INTRINSIC_W_SIDE_EFFECTS, ID, Ty);
  };
  if (MI.getOpcode() == G_READSTEADYCOUNTER) {
    if (B.has(AMDGCN(s_memrealtime), S64))
      return define(MI, Read(Intrinsic::amdgcn_s_memrealtime, S64).getReg(0));
    if (B.has(AMDGCN(s_sendmsg_rtn), S64))
      return define(MI,
                    Read(Intrinsic::amdgcn_s_sendmsg_rtn, S64).addImm(RealTimeMessage).getReg(0));
  } else if (B.has(G_READCYCLECOUNTER, S64)) {
    return keep(MI);
  } else if (B.has(AMDGCN(s_memtime), S64)) {
    return define(MI, Read(Intrinsic::amdgcn_s_memtime, S64).getReg(0));
  } else if (B.G.has(HasShaderCyclesRegister)) {
    const Register Cycles = Read(Intrinsic::amdgcn_s_getreg, S32).addImm(ShaderCycles).getReg(0);
    return define(MI, B.to64(Cycles, false));
  }
  return Outcome::Unsupported;
}
