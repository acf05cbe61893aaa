// The wait states round CDNA's matrix and dot products. Most grow with the passes of four cycles
// that the earlier product takes.

#include "sim/strict/hazards/Table.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace wavesel::sim::hazards {
namespace {

using Kind = Product::Kinds;

bool isDouble(const Footprint &F) { return F.Matrix.Kind == Kind::Double; }
bool is950(const Footprint &F) { return F.Generation & Gfx950; }

/// Until any unit may read or overwrite the result.
unsigned untilDone(const Footprint &Earlier, const Footprint &Later) {
  const unsigned Passes = Earlier.Matrix.Passes;
  if (isDouble(Earlier))
    return Passes == 4 ? 6 : 11;
  if (Later.Generation & Gfx94x && Earlier.Matrix.Kind == Kind::Single)
    return Passes + 2;
  return Passes + 3 + (is950(Later) && Passes != 2);
}

unsigned untilRead(const Footprint &Earlier, const Footprint &Later) {
  if (!isDouble(Earlier))
    return untilDone(Earlier, Later);
  if (Earlier.Matrix.Passes == 4)
    return Later.isValu() ? 6 : 9;
  return !Later.isValu() ? 18 : is950(Later) ? 19 : 11;
}

/// A product has its addend forwarded if that is exactly the result of one of the same length.
unsigned untilAdded(const Footprint &Earlier, const Footprint &Later) {
  const Product &A = Earlier.Matrix, &B = Later.Matrix;
  const bool Is94x = Later.Generation & Gfx94x;
  if (!A.Passes || (isDouble(Earlier) && !isDouble(Later) && !Is94x))
    return 0;
  if (Earlier.Writes[0].First == B.Addend.First && Earlier.Writes[0].Count == B.Addend.Count &&
      A.Passes == B.Passes) {
    const bool AreSmallDoubles = isDouble(Earlier) && isDouble(Later) && A.Passes + B.Passes == 8;
    return AreSmallDoubles ? 4 : Is94x && A.Passes == 2 ? 2 : 0;
  }
  if (Later.Generation & Gfx908)
    return 2;
  if (Is94x && A.Kind != Kind::Narrow && B.Kind == Kind::Narrow)
    return 0;
  if (isDouble(Earlier))
    return A.Passes + (A.Passes > 4);
  if (!Is94x || A.Kind == Kind::Single)
    return A.Passes + (!Is94x && isDouble(Later));
  return A.Passes + 1 + (is950(Later) && (A.Passes != 2 || B.Kind == Kind::Narrow));
}

template <int Extra> unsigned passesAnd(const Footprint &Earlier, const Footprint &) {
  return std::max(0, Earlier.Matrix.Passes + Extra);
}

/// A chain of one kind of dot product has its sum forwarded.
unsigned untilOtherKind(const Footprint &Earlier, const Footprint &Later) {
  return Earlier.Mnemonic == Later.Mnemonic ? 0 : 3;
}

Places factors(const Footprint &F) {
  return placesOf(F.Reads, [](const Span &S) { return S.isVector() && S.Source < 2; });
}
Places agprs(ArrayRef<Span> Some) {
  return placesOf(Some, [](const Span &S) { return S.First >= FirstVectorPlace + FirstAgpr; });
}
Places vgprs(ArrayRef<Span> Some) {
  return placesOf(
      Some, [](const Span &S) { return S.isVector() && S.First < FirstVectorPlace + FirstAgpr; });
}
bool isAccess(const Footprint &F) { return F.isVectorMemory() || F.is("ds_"); }
bool isPlainValu(const Footprint &F) { return F.isValu() && !F.isMatrix(); }
bool writesAgpr(const Footprint &F) { return F.is("v_accvgpr_write"); }
bool readsAgpr(const Footprint &F) { return F.is("v_accvgpr_read"); }
/// These read their addend pass by pass.
bool holdsAddend(const Footprint &F) {
  return F.isMatrix() && (F.Generation & Gfx94x ? F.Matrix.Kind == Kind::Narrow : !isDouble(F));
}

// clang-format off
const Cause ProductWrite{OF(when(F.isMatrix(), vectors(F.Writes)))};
const Cause AddendRead{OF(when(holdsAddend(F), vectors(F.Matrix.Addend)))};
const Cause PlainWrite{OF(when(isPlainValu(F), all(F.Writes)))};
const Cause DotWrite{OF(when(F.isDot(), vectors(F.Writes)))};
const Cause DoubleProduct{OF(anywhere(isDouble(F)))};
const Cause AgprRead{OF(when(readsAgpr(F), vectors(F.Writes)))};

const Hazard Rows[] = {
  {Gfx908 | Cdna2On, PlainWrite,   4,  "a vector instruction's write to a matrix product",  OF(when(F.isMatrix(), {reg::Exec}))},
  {Gfx908 | Cdna2On, ProductWrite, 18, "a matrix product to another's addend",              OF(when(F.isMatrix(), vectors(F.Matrix.Addend))), untilAdded},

  {Cdna2On, PlainWrite,    2,  "a vector instruction's write to a matrix product",   OF(when(F.isMatrix(), vectors(F.Reads)))},
  {Cdna2On, ProductWrite,  20, "a matrix product's last pass to a use",              OF(F.isMatrix() ? factors(F) : vectors(F.Reads)), untilRead},
  {Cdna2On, ProductWrite,  20, "a matrix product's last pass to a write",            OF(when(!F.isMatrix(), vectors(F.Writes))), untilDone},
  {Cdna2On, AddendRead,    15, "a matrix product to a write of its addend",          OF(when(!F.isMatrix(), vectors(F.Writes))), passesAnd<-1>},
  {Cdna2On, DotWrite,      3,  "a dot product to another kind of instruction",       OF(touchedVectors(F)), untilOtherKind},
  {Cdna2On, DotWrite,      3,  "a dot product to another's factor",                  OF(when(F.isDot(), factors(F)))},
  {Cdna2On, DoubleProduct, 2,  "a matrix product of doubles to their multiply-add",  OF(anywhere(F.is("v_fma_f64") || F.is("v_fmac_f64")))},

  {Gfx908,  PlainWrite,    2,  "a vector instruction's write to the matrix unit",    OF(when(F.isMatrix() || writesAgpr(F), vgprs(F.Reads)))},
  {Gfx908,  PlainWrite,    1,  "a write of an AGPR to a matrix product",             OF(when(F.isMatrix(), agprs(F.Reads)))},
  {Gfx908,  PlainWrite,    3,  "a write of an AGPR to its read",                     OF(F.isMatrix() ? agprs(ArrayRef(F.Reads).take_front(2)) : agprs(F.Reads))},
  {Gfx908,  ProductWrite,  18, "a matrix product's last pass to a use",              OF(when(readsAgpr(F), agprs(F.Reads))), passesAnd<2>},
  {Gfx908,  ProductWrite,  15, "a matrix product's last pass to a write",            OF(when(writesAgpr(F), agprs(F.Writes))), passesAnd<-1>},
  {Gfx908,  AddendRead,    13, "a matrix product to a write of its addend",          OF(when(writesAgpr(F), agprs(F.Writes))), passesAnd<-3>},
  {Gfx908,  AgprRead,      2,  "a read of an AGPR to a memory access",               OF(when(isAccess(F), vgprs(F.Reads)))},
};
// clang-format on

/// 8-bit elements, which `cbsz` and `blgp` give as 0 or 1, take twice the passes of narrower ones.
bool hasWideElements(StringRef Mnemonic, Syntax S) {
  return Mnemonic.contains("f8f6f4") &&
         (S.number("cbsz").value_or(0) < 2 || S.number("blgp").value_or(0) < 2);
}

} // namespace

ArrayRef<Hazard> matrixHazards() { return Rows; }

void readProduct(Footprint &F, const Syntax &S) {
  const size_t Position = F.is("v_smfma") ? 0 : 3;
  if (!F.isMatrix() || Position >= S.operands().size())
    return;
  Product &P = F.Matrix;
  if (const Operand &Addend = S.operands()[Position]; Addend.Kind == Operand::Vector)
    P.Addend = {uint16_t(FirstVectorPlace + Addend.Index), uint16_t(Addend.Words)};
  const StringRef Name = S.mnemonic();
  const bool IsSingle = Name.ends_with("f32") && !Name.ends_with("xf32");
  P.Kind = Name.ends_with("f64") ? Kind::Double : IsSingle ? Kind::Single : Kind::Narrow;
  if (P.Kind == Kind::Double) {
    P.Passes = F.has("_4x4") ? 4 : is950(F) ? 16 : 8;
    return;
  }
  // From gfx942 on, the narrow products of one block take half as long.
  const bool IsFast =
      F.Generation & Gfx94x && !IsSingle && !F.has("b_") && !hasWideElements(Name, S);
  P.Passes = F.has("_4x4") ? 2 : (F.has("_32x32") ? 16 : 8) >> IsFast;
}

} // namespace wavesel::sim::hazards
