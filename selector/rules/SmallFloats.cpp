// Conversions of floats of 8 bits or fewer. Several share a register, so an immediate picks the
// part to read or to write, and the rest of the result comes from another operand.

#include "selector/core/Rules.h"

using namespace wavesel;

namespace {

// The bits of a pick lie among the modifiers of several sources.
constexpr unsigned OpSel = LowFromHigh, ResultOpSel = HighFromHigh;

int64_t pickOf(const MachineOperand &MO) { return MO.getImm() & 3; }
int64_t lastPick(const MachineInstr &MI) { return pickOf(sourcesOf(MI).back()); }

/// Which half of a constant these instructions see is not documented, so it is for LLVM to fold.
Source packedInput(Selector &S, const MachineInstr &MI, unsigned Index) {
  const Source In = S.source(MI, Index);
  return In.isRegister() ? In : S.inBank(Bank::Vector, In, S.sizeOf(sourceAt(MI, Index)));
}

/// gfx940 picks with SDWA, whose selectors are four bytes and then two halves.
constexpr unsigned SdwaByte0 = 0, SdwaWord0 = 4;

template <unsigned Short, unsigned Sdwa, unsigned First>
bool widenBySdwa(Selector &S, MachineInstr &MI) {
  const Source Word = S.inBank(Bank::Vector, S.source(MI, 0), 32);
  if (lastPick(MI) || (First == SdwaByte0 && S.G.has(HasCvtFp8Vop1Bug)))
    S.emit(Sdwa, resultOf(MI), Word, {0, 0, First + lastPick(MI)});
  else
    S.emit(Short, resultOf(MI), Word);
  return true;
}

template <unsigned Opcode> bool widenByte(Selector &S, MachineInstr &MI) {
  S.emit(S.G.halfForm(Opcode), resultOf(MI), packedInput(S, MI, 0), lastPick(MI));
  return true;
}

/// On gfx1250 the clamp bit asks for five bits of exponent and no sign.
enum Format : uint8_t { Usual, E5M3 };

template <Format Is> bool widenFp8(Selector &S, MachineInstr &MI) {
  S.emit(V_CVT_F32_FP8_gfx1250_e64, resultOf(MI), packedInput(S, MI, 0), {Is, lastPick(MI)});
  return true;
}

template <unsigned Opcode> bool convertPair(Selector &S, MachineInstr &MI) {
  S.emit(S.G.halfForm(Opcode), resultOf(MI), packedInput(S, MI, 0));
  return true;
}

template <unsigned Opcode> bool widenPair(Selector &S, MachineInstr &MI) {
  const Source Word = S.inBank(Bank::Vector, S.source(MI, 0), 32);
  S.emit(Opcode, resultOf(MI), Word.toggled(lastPick(MI) ? OpSel : 0));
  return true;
}

template <unsigned Opcode, Format Is = Usual> bool narrowPair(Selector &S, MachineInstr &MI) {
  const unsigned Form = S.G.halfForm(Opcode);
  const bool IsHigh = lastPick(MI);
  const Source Old = S.inBank(Bank::Vector, S.source(MI, 2), 32);
  if (!S.G.has(HasRealTrue16)) {
    S.emit(Form, resultOf(MI),
           {S.source(MI, 0).toggled(IsHigh ? ResultOpSel : 0), S.source(MI, 1), Old}, Is);
    return true;
  }
  const Source New =
      S.make(Form, {S.source(MI, 0), S.source(MI, 1), IsHigh ? S.highHalf(Old) : Old}, Is);
  packHalves(S, resultOf(MI), IsHigh ? Old : New, IsHigh ? New : S.highHalf(Old));
  return true;
}

template <unsigned Gfx940, unsigned Gfx12> bool narrowByte(Selector &S, MachineInstr &MI) {
  const int64_t Byte = lastPick(MI);
  const Source Value = S.source(MI, 0), Seed = S.source(MI, 1),
               Old = S.inBank(Bank::Vector, S.source(MI, 2), 32);
  if (S.G.has(HasGfx12Insts))
    S.emit(S.G.halfForm(Gfx12), resultOf(MI), {Value, Seed, Old}, Byte);
  else
    S.emit(Gfx940, resultOf(MI),
           {Value.toggled(Byte & 2 ? ResultOpSel : 0), Seed, Old.toggled(Byte & 1 ? OpSel : 0)});
  return true;
}

template <Format Is> bool narrowToFp8(Selector &S, MachineInstr &MI) {
  S.emit(V_CVT_SR_FP8_F32_gfx1250_e64, resultOf(MI),
         {S.source(MI, 0), S.source(MI, 1), S.inBank(Bank::Vector, S.source(MI, 2), 32)},
         {Is, lastPick(MI)});
  return true;
}

// clang-format off
#define FORMAT(f8, F8) \
  rule("widen-fp8",  AMDGCN(cvt_f32_##f8),       widenBySdwa<V_CVT_F32_##F8##_e32, V_CVT_F32_##F8##_sdwa, SdwaByte0>, HasGfx940Insts), \
  rule("widen-fp8",  AMDGCN(cvt_f32_##f8),       widenByte<V_CVT_F32_##F8##_OP_SEL_e64>,           HasGfx12Insts), \
  rule("widen-fp8",  AMDGCN(cvt_pk_f32_##f8),    widenBySdwa<V_CVT_PK_F32_##F8##_e32, V_CVT_PK_F32_##F8##_sdwa, SdwaWord0>, HasGfx940Insts), \
  rule("widen-fp8",  AMDGCN(cvt_pk_f32_##f8),    widenPair<V_CVT_PK_F32_##F8##_fake16_e64>,        HasGfx12Insts), \
  rule("narrow-fp8", AMDGCN(cvt_pk_##f8##_f32),  narrowPair<V_CVT_PK_##F8##_F32_e64>), \
  rule("narrow-fp8", AMDGCN(cvt_sr_##f8##_f32),  narrowByte<V_CVT_SR_##F8##_F32_e64, V_CVT_SR_##F8##_F32_gfx12_e64>), \
  rule("widen-fp8",  AMDGCN(cvt_f16_##f8),       widenByte<V_CVT_F16_##F8##_e64>), \
  rule("widen-fp8",  AMDGCN(cvt_pk_f16_##f8),    convertPair<V_CVT_PK_F16_##F8##_e64>), \
  rule("narrow-fp8", AMDGCN(cvt_pk_##f8##_f16),  convertPair<V_CVT_PK_##F8##_F16_gfx1250_e64>), \
  rule("narrow-fp8", AMDGCN(cvt_sr_##f8##_f16),  narrowByte<0, V_CVT_SR_##F8##_F16_e64>)

constexpr Rule Table[] = {
  rule("widen-fp8",  AMDGCN(cvt_f32_fp8),         widenFp8<Usual>,    HasFp8e5m3Insts),
  rule("widen-fp8",  AMDGCN(cvt_f32_fp8_e5m3),    widenFp8<E5M3>),
  rule("narrow-fp8", AMDGCN(cvt_sr_fp8_f32),      narrowToFp8<Usual>, HasFp8e5m3Insts),
  rule("narrow-fp8", AMDGCN(cvt_sr_fp8_f32_e5m3), narrowToFp8<E5M3>),
  rule("narrow-fp8", AMDGCN(cvt_pk_fp8_f32_e5m3), narrowPair<V_CVT_PK_FP8_F32_gfx1250_e64, E5M3>),
  FORMAT(fp8, FP8),
  FORMAT(bf8, BF8),
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::smallFloatRules() { return Table; }

void wavesel::emitPicking(Selector &S, MachineInstr &MI, unsigned Opcode, unsigned Traits) {
  const bool HasOld = Traits & (WritesHalf | WritesByte);
  SmallVector<Source, 4> Srcs;
  unsigned Index = HasOld;
  for (; sourceOperand(MI, Index).isReg(); ++Index)
    Srcs.push_back(packedInput(S, MI, Index));
  if (HasOld)
    Srcs.push_back(S.inBank(Bank::Vector, S.source(MI, 0), 32));
  auto Place = [&](int64_t Bit, unsigned At, unsigned Mod) { Srcs[At].Mods |= Bit ? Mod : 0; };
  if (Traits & ReadsPart) {
    const int64_t Part = pickOf(sourceOperand(MI, Index));
    Place(Part & 1, 0, OpSel);
    Place(Part & 2, 1, OpSel);
  }
  if (Traits & WritesHalf)
    Place(lastPick(MI), 0, ResultOpSel);
  if (Traits & WritesByte) {
    Place(lastPick(MI) & 1, 2, OpSel);
    Place(lastPick(MI) & 2, 0, ResultOpSel);
  }
  MachineInstr &New = S.emit(Opcode, resultOf(MI), Srcs);
  if (!HasOld || New.getOperand(0).isTied())
    return;
  // LLVM does not tie the old value of a stochastic conversion to fp4. The verifier lets only an
  // implicit operand have a tie of its own.
  MachineOperand &Old = *find_if(reverse(New.explicit_operands()),
                                 [](const MachineOperand &MO) { return MO.isReg(); });
  const Register Kept = Old.getReg();
  const unsigned Sub = Old.getSubReg();
  Old.setReg(S.newRegister(Bank::Vector, 32));
  Old.setSubReg(0);
  Old.setIsUndef();
  MachineInstrBuilder(S.MF, New).addUse(Kept, RegState::Implicit, Sub);
  New.tieOperands(0, New.getNumOperands() - 1);
}
