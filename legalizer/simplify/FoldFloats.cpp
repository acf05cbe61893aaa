// Floating-point operations on constants. Those that meet a NaN or a denormal are left to the
// hardware, whose answer depends on the mode.

#include "gisel/analysis/Nans.h"
#include "legalizer/simplify/Simplifications.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/Instructions.h"

using namespace wavesel;

namespace {

constexpr auto Nearest = APFloat::rmNearestTiesToEven;

bool isPlain(const APFloat &F) { return !F.isNaN() && !F.isDenormal(); }

APFloat compute(Op O, const fltSemantics &Format, ArrayRef<APFloat> In) {
  APFloat X = In[0];
  bool Inexact = false;
  int Exponent = 0;
  switch (O) {
  case G_FADD:
    return X + In[1];
  case G_FSUB:
    return X - In[1];
  case G_FMUL:
    return X * In[1];
  case G_FMA:
    X.fusedMultiplyAdd(In[1], In[2], Nearest);
    return X;
  case AMDGCN(rcp):
    return APFloat(Format, 1) / X;
  case AMDGCN(frexp_mant):
    return frexp(X, Exponent, Nearest);
  case G_FMINNUM_IEEE:
    return minimum(X, In[1]);
  case G_FMAXNUM_IEEE:
    return maximum(X, In[1]);
  case G_FPEXT:
  case G_FPTRUNC:
    X.convert(Format, Nearest, &Inexact);
    return X;
  case G_FCANONICALIZE:
    return X;
  default:
    X.roundToIntegral(O == G_FFLOOR            ? APFloat::rmTowardNegative
                      : O == G_FCEIL           ? APFloat::rmTowardPositive
                      : O == G_INTRINSIC_TRUNC ? APFloat::rmTowardZero
                                               : Nearest);
    return X;
  }
}

Register foldFloats(Builder &B, const Expr &E) {
  const std::optional<uint64_t> First = B.valueOf(E.Src[0]);
  if (!First || B.MF.getFunction().hasFnAttribute(Attribute::StrictFP))
    return {};
  const Op O = E.Operation;
  const unsigned From = B.sizeOf(E.Src[0]), To = bitsOf(E.Ty);
  auto Number = [&](const APFloat &F) {
    return isPlain(F) ? B.constant(E.Ty, F.bitcastToAPInt().getZExtValue()) : Register();
  };
  if (O == G_SITOFP || O == G_UITOFP) {
    APFloat F(floatFormat(To));
    F.convertFromAPInt(APInt(From, *First), O == G_SITOFP, Nearest);
    return Number(F);
  }
  SmallVector<APFloat, 3> In;
  for (Register R : ArrayRef(E.Src).take_front(O == G_FLDEXP ? 1 : 3).take_while([](Register R) {
         return R.isValid();
       })) {
    const std::optional<uint64_t> Bits = B.valueOf(R);
    if (!Bits || !isPlain(In.emplace_back(floatFormat(From), APInt(From, *Bits))))
      return {};
  }
  if (O == G_FPTOSI_SAT || O == G_FPTOUI_SAT) {
    APSInt Whole(To, O == G_FPTOUI_SAT);
    bool Exact = false;
    In[0].convertToInteger(Whole, APFloat::rmTowardZero, &Exact);
    return B.constant(E.Ty, Whole.getZExtValue());
  }
  if (O == G_FCMP)
    return B.boolean(FCmpInst::compare(In[0], In[1], CmpInst::Predicate(E.Imm.value_or(0))));
  if (O == AMDGCN(frexp_exp))
    return B.constant(E.Ty, In[0].isFiniteNonZero() ? ilogb(In[0]) + 1 : 0);
  if (O == G_FLDEXP) {
    const std::optional<uint64_t> By = B.valueOf(E.Src[1]);
    return By ? Number(scalbn(In[0], SignExtend64(*By, B.sizeOf(E.Src[1])), Nearest)) : Register();
  }
  return Number(compute(O, floatFormat(To), In));
}

constexpr Op Folded[] = {G_FADD,
                         G_FSUB,
                         G_FMUL,
                         G_FMA,
                         G_FLDEXP,
                         G_FCANONICALIZE,
                         G_FMINNUM_IEEE,
                         G_FMAXNUM_IEEE,
                         G_FCMP,
                         G_FPEXT,
                         G_FPTRUNC,
                         G_SITOFP,
                         G_UITOFP,
                         G_FPTOSI_SAT,
                         G_FPTOUI_SAT,
                         G_FFLOOR,
                         G_FCEIL,
                         G_INTRINSIC_TRUNC,
                         G_INTRINSIC_ROUNDEVEN,
                         AMDGCN(rcp),
                         AMDGCN(frexp_mant),
                         AMDGCN(frexp_exp)};

constexpr auto Table = [] {
  std::array<Simplification, std::size(Folded)> Rows = {};
  for (size_t I = 0; I < Rows.size(); ++I)
    Rows[I] = {"fold-floats", Folded[I], foldFloats};
  return Rows;
}();

} // namespace

ArrayRef<Simplification> wavesel::floatConstantSimplifications() { return Table; }
