// The target's intrinsics. One that has a row in the table is legal as it is; the others here are
// rewritten into ones that do.

#include "gisel/StandIns.h"
#include "gisel/Views.h"
#include "gisel/target/FunctionInfo.h"
#include "gisel/target/Matrix.h"
#include "gisel/target/Memory.h"
#include "gisel/target/Resources.h"
#include "gisel/target/TargetState.h"
#include "legalizer/core/Legalizer.h"
#include "legalizer/memory/Transfers.h"
#include "legalizer/wave/WaveState.h"

#include "llvm/IR/Module.h"

using namespace wavesel;

namespace {

Outcome multiply24(Legalizer &L, MachineInstr &MI, Op High) {
  if (L.B.typeOf(resultOf(MI)) != S64)
    return L.keep(MI);
  const Register X = L.V.only(sourceAt(MI, 0)), Y = L.V.only(sourceAt(MI, 1));
  const Register Lo = L.B.op(opOf(MI), X, Y);
  return L.define(MI, L.B.merge(Lo, L.B.op(High, X, Y)));
}

/// With a fixed field this is shifts and a mask, which both units have and known bits understand.
/// The hardware reads five bits of the offset and of the width.
Outcome extractField(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  if (B.typeOf(resultOf(MI)) != S32)
    return Outcome::Unsupported;
  const std::optional<uint64_t> Offset = B.valueOf(L.V.only(sourceAt(MI, 1))),
                                Bits = B.valueOf(L.V.only(sourceAt(MI, 2)));
  if (!Offset || !Bits)
    return L.keep(MI);
  const bool Signed = opOf(MI) == AMDGCN(sbfe);
  const Register Shifted =
      B.shift(Signed ? G_ASHR : G_LSHR, L.V.only(sourceAt(MI, 0)), *Offset & 31);
  return L.define(MI, *Bits & 31 ? B.extend(Shifted, *Bits & 31, Signed) : B.word(0));
}

/// Within 2.5 ulp. A huge divisor is scaled down, since its reciprocal would be flushed to zero.
Outcome divideFast(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  const Register X = L.V.only(sourceAt(MI, 0)), Y = L.V.only(sourceAt(MI, 1));
  const Register Huge = B.compare(CmpInst::FCMP_OGT, B.fabs(Y), B.real(S32, 0x1p96));
  const Register Small = B.real(S32, 0x1p-32), Scale = B.select(Huge, Small, B.real(S32, 1));
  return L.define(MI, B.fmul(Scale, B.fmul(X, B.op(AMDGCN(rcp), B.fmul(Y, Scale)))));
}

/// `cvt.pkrtz` of two constants, unless the answer depends on the mode.
std::optional<uint32_t> packedHalves(Builder &B, Register Lo, Register Hi) {
  uint32_t Packed = 0;
  for (const Register R : {Hi, Lo}) {
    const std::optional<uint64_t> Bits = B.valueOf(R);
    if (!Bits)
      return std::nullopt;
    APFloat F(bit_cast<float>(uint32_t(*Bits)));
    bool Inexact = false;
    F.convert(APFloat::IEEEhalf(), APFloat::rmTowardZero, &Inexact);
    if (F.isNaN() || F.isDenormal())
      return std::nullopt;
    Packed = Packed << 16 | F.bitcastToAPInt().getZExtValue();
  }
  return Packed;
}

/// The same, or of two choices of constants on one condition, as a colour often is.
Register packConstants(Builder &B, Register Lo, Register Hi) {
  if (const std::optional<uint32_t> Packed = packedHalves(B, Lo, Hi))
    return B.word(*Packed);
  const MachineInstr *First = B.match(Lo, G_SELECT), *Second = B.match(Hi, G_SELECT);
  if (!First || !Second)
    return {};
  const SelectView Low(*First), High(*Second);
  if (Low.condition() != High.condition())
    return {};
  const std::optional<uint32_t> True = packedHalves(B, Low.ifTrue(), High.ifTrue()),
                                False = packedHalves(B, Low.ifFalse(), High.ifFalse());
  return True && False ? B.select(Low.condition(), B.word(*True), *False) : Register();
}

/// The target-independent intrinsics that have no generic opcode.
Outcome foreign(Legalizer &L, MachineInstr &MI) {
  switch (intrinsicOf(MI)) {
  case Intrinsic::donothing:
    return Outcome::Done;
  case Intrinsic::returnaddress:
    return returnAddress(L, MI);
  case Intrinsic::arithmetic_fence: {
    // No fold looks through a freeze. Each is its own, as the mode may change between two.
    Words Fenced(L.V.partsOf(sourceAt(MI, 0)));
    for (Register &Part : Fenced)
      Part = L.B.instruction(G_FREEZE)
                 .addDef(L.B.newRegister(L.B.typeOf(Part)))
                 .addUse(Part)
                 .getReg(0);
    return L.define(MI, Fenced);
  }
  default:
    return Outcome::Unsupported;
  }
}

/// Each bit stands alone, so any type goes word by word.
Outcome truthTable(Legalizer &L, MachineInstr &MI) {
  if (!L.B.has(AMDGCN(bitop3), S32))
    return Outcome::Unsupported;
  Words Result;
  for (auto [X, Y, Z] : zip(L.V.wordsOf(sourceAt(MI, 0)), L.V.wordsOf(sourceAt(MI, 1)),
                            L.V.wordsOf(sourceAt(MI, 2))))
    Result.push_back(L.B.pinned(G_INTRINSIC, Intrinsic::amdgcn_bitop3, S32)
                         .addUse(X)
                         .addUse(Y)
                         .addUse(Z)
                         .addImm(immediateAt(MI, 3) & 0xff)
                         .getReg(0));
  L.V.defineWords(resultOf(MI), L.B.typeOf(resultOf(MI)), Result);
  return Outcome::Done;
}

Outcome undefined(Legalizer &L, MachineInstr &MI) {
  for (const MachineOperand &Def : MI.all_defs()) {
    const LLT Ty = L.B.typeOf(Def.getReg());
    L.V.define(Def.getReg(), Ty, Words(Shape(Ty).numParts(), L.B.undef(Shape(Ty).partType())));
  }
  return Outcome::Done;
}

/// The low word of a symbol that the loader defines.
Outcome absoluteSymbol(Legalizer &L, MachineInstr &MI, const GlobalValue *Symbol) {
  return L.define(MI, L.B.instruction(G_GLOBAL_VALUE)
                          .addDef(L.B.newRegister(S32))
                          .addGlobalAddress(Symbol, 0, AbsoluteLowWord)
                          .getReg(0));
}

Outcome relocatedConstant(Legalizer &L, MachineInstr &MI) {
  const MDNode &Node = *sourceOperand(MI, 0).getMetadata();
  const auto *Name =
      Node.getNumOperands() ? dyn_cast_or_null<MDString>(Node.getOperand(0)) : nullptr;
  if (!Name)
    return L.refuse("metadata that names no symbol");
  Module &M = *L.B.MF.getFunction().getParent();
  return absoluteSymbol(L, MI,
                        M.getOrInsertGlobal(Name->getString(), Type::getInt32Ty(M.getContext())));
}

/// Outside HSA and PAL the loader lays out LDS, and defines the size under the intrinsic's name.
Outcome staticLdsSize(Legalizer &L, MachineInstr &MI) {
  Module &M = *L.B.MF.getFunction().getParent();
  if (is_contained({Triple::AMDHSA, Triple::AMDPAL}, L.B.MF.getTarget().getTargetTriple().getOS()))
    return L.keep(MI);
  return absoluteSymbol(L, MI,
                        Intrinsic::getOrInsertDeclaration(&M, Intrinsic::amdgcn_groupstaticsize));
}

/// These are `atomicrmw` under another name.
Outcome atomicBound(Legalizer &L, MachineInstr &MI, unsigned Opcode) {
  const LLT Ty = L.B.typeOf(resultOf(MI));
  const Space In = spaceOf(memoryOf(MI));
  const Feature Needs[][2] = {{HasAtomicFminFmaxFlatF32, HasAtomicFminFmaxFlatF64},
                              {HasAtomicFminFmaxGlobalF32, HasAtomicFminFmaxGlobalF64}};
  const bool Exists = In == Space::Local ||
                      (In <= Space::Global && L.B.G.has(Needs[In == Space::Global][Ty == S64]));
  if ((Ty != S32 && Ty != S64) || L.V.typeOf(sourceAt(MI, 1)) != Ty || !Exists)
    return Outcome::Unsupported;
  MI.removeOperand(1);
  MI.setDesc(L.B.G.TII.get(Opcode));
  return L.access(MI);
}

Outcome clampedRsq(Legalizer &L, MachineInstr &MI) {
  Builder &B = L.B;
  const LLT Ty = B.typeOf(resultOf(MI));
  if (!Ty.isScalar() || !B.has(AMDGCN(rsq), Ty))
    return Outcome::Unsupported;
  const Register Largest = B.real(Ty, Ty == S16   ? 65504
                                      : Ty == S32 ? std::numeric_limits<float>::max()
                                                  : std::numeric_limits<double>::max());
  const Register Capped =
      B.op(G_FMINNUM_IEEE, B.op(AMDGCN(rsq), L.V.whole(sourceAt(MI, 0))), Largest);
  return L.define(MI, B.fromHalf(B.op(G_FMAXNUM_IEEE, Capped, B.fneg(Largest))));
}

} // namespace

Outcome Legalizer::intrinsic(MachineInstr &MI) {
  const Op O = opOf(MI);
  fitImmediates(MI);
  if (const Resource &R = resourceOf(O)) {
    constexpr Outcome (Legalizer::*ByFamily[])(MachineInstr &) = {
        nullptr,           &Legalizer::buffer, &Legalizer::buffer, &Legalizer::scalarBuffer,
        &Legalizer::image, &Legalizer::ray};
    return (this->*ByFamily[R.Family])(MI);
  }
  // A GPU that has clusters does not get here.
  if (readsCluster(O))
    return undefined(*this, MI);
  switch (O) {
  case ForeignIntrinsic:
    return foreign(*this, MI);
  case AMDGCN(global_load_lds):
  case AMDGCN(load_to_lds):
    return globalToLds(MI);
  case AMDGCN(global_load_async_to_lds_b8):
  case AMDGCN(global_load_async_to_lds_b32):
  case AMDGCN(global_load_async_to_lds_b64):
  case AMDGCN(global_load_async_to_lds_b128):
  case AMDGCN(cluster_load_async_to_lds_b8):
  case AMDGCN(cluster_load_async_to_lds_b32):
  case AMDGCN(cluster_load_async_to_lds_b64):
  case AMDGCN(cluster_load_async_to_lds_b128):
  case AMDGCN(global_store_async_from_lds_b8):
  case AMDGCN(global_store_async_from_lds_b32):
  case AMDGCN(global_store_async_from_lds_b64):
  case AMDGCN(global_store_async_from_lds_b128):
    return B.G.find(O, Any) ? asynchronousCopy(*this, MI) : Outcome::Unsupported;
  case AMDGCN(cooperative_atomic_load_32x4B):
  case AMDGCN(cooperative_atomic_load_16x8B):
  case AMDGCN(cooperative_atomic_load_8x16B):
  case AMDGCN(cooperative_atomic_store_32x4B):
  case AMDGCN(cooperative_atomic_store_16x8B):
  case AMDGCN(cooperative_atomic_store_8x16B):
    return cooperativeAtomic(*this, MI);
  case AMDGCN(make_buffer_rsrc):
    return makeDescriptor(MI);
  case AMDGCN(if):
  case AMDGCN(else):
  case AMDGCN(loop):
    // In the input, these get a second one from the structurizer and lose their branch.
    if (const MachineInstr *User = B.MRI.getOneNonDBGUser(resultOf(MI));
        !User || User->getOpcode() != G_BRCOND)
      return refuse("a result that does not feed a branch");
    return keep(MI);
  case AMDGCN(if_break):
  case AMDGCN(end_cf):
    return keep(MI);
  case AMDGCN(wavefrontsize):
    return define(MI, B.word(B.G.waveSize()));
  case AMDGCN(mul_u24):
    return multiply24(*this, MI, AMDGCN(mulhi_u24));
  case AMDGCN(mul_i24):
    return multiply24(*this, MI, AMDGCN(mulhi_i24));
  case AMDGCN(ubfe):
  case AMDGCN(sbfe):
    return extractField(*this, MI);
  case intrinsicOp(RoundToBfloats):
    if (!isUndef(B.MRI, V.only(sourceAt(MI, 2))))
      return bfloats(MI);
    return define(MI, B.op(O, V.only(sourceAt(MI, 0)), V.only(sourceAt(MI, 1))));
  case AMDGCN(rcp):
  case AMDGCN(frexp_mant):
    // Through the builder, which folds constants and shares equal values.
    if (const LLT Ty = B.typeOf(resultOf(MI)); Ty == S32 || Ty == S64)
      return define(MI, B.build({O, Ty, {V.only(sourceAt(MI, 0))}, MI.getFlags()}));
    break;
  case AMDGCN(cvt_pkrtz):
    if (isUndef(B.MRI, V.only(sourceAt(MI, 0))) && isUndef(B.MRI, V.only(sourceAt(MI, 1))))
      return define(MI, B.undef(S32));
    if (const Register Packed = packConstants(B, V.only(sourceAt(MI, 0)), V.only(sourceAt(MI, 1))))
      return define(MI, Packed);
    break;
  case AMDGCN(bitop3):
    return truthTable(*this, MI);
  case AMDGCN(dead):
    return undefined(*this, MI);
  case AMDGCN(groupstaticsize):
    return staticLdsSize(*this, MI);
  case AMDGCN(init_whole_wave):
    noteWholeWaveStart(B.MF);
    break;
  case AMDGCN(reloc_constant):
    return relocatedConstant(*this, MI);
  case AMDGCN(flat_atomic_fmin_num):
  case AMDGCN(global_atomic_fmin_num):
    return atomicBound(*this, MI, G_ATOMICRMW_FMIN);
  case AMDGCN(flat_atomic_fmax_num):
  case AMDGCN(global_atomic_fmax_num):
    return atomicBound(*this, MI, G_ATOMICRMW_FMAX);
  case AMDGCN(s_wqm):
  case AMDGCN(s_quadmask):
    if (B.typeOf(resultOf(MI)) != V.typeOf(sourceAt(MI, 0)))
      return Outcome::Unsupported;
    break;
  case AMDGCN(fdiv_fast):
    return divideFast(*this, MI);
  case AMDGCN(rsq_clamp):
    if (!B.has(O, S32))
      return clampedRsq(*this, MI);
    break;
  case AMDGCN(fmed3):
    // The median is one of its sources, so a float's is exact.
    if (B.typeOf(resultOf(MI)) == S16 && !B.has(O, S16)) {
      auto Half = [&](unsigned I) { return V.whole(sourceAt(MI, I)); };
      const Expr Median{O, S16, {Half(0), Half(1), Half(2)}, MI.getFlags()};
      return define(MI, B.fromHalf(substitute(B, Median)));
    }
    break;
  default:
    break;
  }
  if (matrixOf(O))
    return matrix(MI);
  if (const std::optional<Outcome> Result = lane(MI))
    return *Result;
  auto WidthOf = [&](Register R) { return widthOf(wholeType(V.typeOf(R))); };
  const ArrayRef<MachineOperand> Sources = sourcesOf(MI);
  const Signature Types(numResults(MI) ? WidthOf(resultOf(MI)) : Any,
                        !Sources.empty() && Sources[0].isReg() ? WidthOf(Sources[0].getReg())
                                                               : Any);
  // A row for one word or two is for a scalar of that size, unless it says that it packs.
  const bool IsPacked = numResults(MI) && B.typeOf(resultOf(MI)).isVector();
  const Row *R = B.G.find(O, Types);
  return R && !(IsPacked && (R->Traits & Canonical)) ? keep(MI) : Outcome::Unsupported;
}

Outcome Legalizer::counter(MachineInstr &MI) {
  constexpr int64_t RealTimeMessage = 131;
  constexpr int64_t ShaderCycles = 29 | (19 << 11); // The register, and its 20 bits.
  auto Read = [&](Intrinsic::ID ID, LLT Ty) {
    return B.pinned(G_INTRINSIC_W_SIDE_EFFECTS, ID, Ty);
  };
  if (MI.getOpcode() == G_READSTEADYCOUNTER) {
    if (B.has(AMDGCN(s_memrealtime), S64))
      return define(MI, Read(Intrinsic::amdgcn_s_memrealtime, S64).getReg(0));
    if (B.has(AMDGCN(s_sendmsg_rtn), S64))
      return define(MI,
                    Read(Intrinsic::amdgcn_s_sendmsg_rtn, S64).addImm(RealTimeMessage).getReg(0));
    return define(MI, B.constant(S64, 0)); // As the intrinsic is defined where there is no clock.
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
