// Legal instructions that some GPUs get wrong, under the names that LLVM's features give them.

#include "sim/strict/hazards/Table.h"

using namespace llvm;

namespace wavesel::sim {

namespace {

struct Suspect {
  const Footprint &F;
  const Syntax &S;
  int64_t Offset;

  const Operand &scratchVector() const { return S.operands()[F.has("_store") ? 0 : 1]; }
  bool isScratch() const { return F.is("scratch_") && S.operands().size() == 3; }
};

/// The addend's upper word may be undefined, and then nothing keeps it apart.
bool overlapsInMad(const Suspect &I) {
  return (I.F.is("v_mad_u64_u32") || I.F.is("v_mad_i64_i32")) &&
         any_of(I.F.Reads, [&](const Span &S) { return Span{S.First, 1}.overlaps(I.F.Writes[0]); });
}

#define WHEN(Expression) [](const Suspect &I) -> bool { return Expression; }

// clang-format off
const struct {
  StringLiteral Feature;
  StringLiteral Rule;
  bool (*Meets)(const Suspect &);
} Errata[] = {
  {"mad-intra-fwd-bug",       "the result of a 64-bit multiply-add overlaps a source", overlapsInMad},
  {"offset-3f-bug",           "a branch has the offset 0x3f",                      WHEN((I.F.is("s_branch") || I.F.is("s_cbranch")) && uint16_t(I.S.firstWord()) == 0x3f)},
  {"inst-fwd-prefetch-bug",   "s_inst_prefetch can hang the wave",                 WHEN(I.F.is("s_inst_prefetch"))},
  {"mfma-inline-literal-bug", "the addend of a matrix product is a constant",      WHEN(I.F.isMatrix() && !I.F.Matrix.Addend.Count)},
  {"cvt-fp8-vop1-bug",        "the short encoding converts 8-bit floats wrongly",  WHEN(I.F.is("v_cvt_f32_fp8_e32") || I.F.is("v_cvt_f32_bf8_e32"))},
  {"negative-scratch-offset-bug", "a scratch access adds a negative offset to an SGPR",
   WHEN(I.isScratch() && I.Offset < 0 && I.S.operands()[2].Kind == Operand::Scalar)},
  {"negative-unaligned-scratch-offset-bug", "a scratch access adds a negative, unaligned offset to a VGPR",
   WHEN(I.isScratch() && I.Offset < 0 && I.Offset % 4 && I.scratchVector().Kind == Operand::Vector)},
};
// clang-format on

/// A carry is read in two words, of which the second half needs only the second.
bool overwritesScalarData(const Footprint &F) {
  return F.isValu() && any_of(F.Writes, [&](const Span &Mask) {
           return !Mask.isVector() && Mask.Count == 2 && any_of(F.Reads, [&](const Span &S) {
             return S.First == Mask.First && !S.IsImplicit && !(S.Count == 2 && F.has("_co_ci_"));
           });
         });
}

/// Both halves of a dual issue read a VGPR in the same place, and the two differ by an even number.
bool pairsOneParity(ArrayRef<Syntax> Parts) {
  return Parts.size() == 2 && any_of(seq<size_t>(1, 3), [&](size_t At) {
           if (At >= Parts[0].operands().size() || At >= Parts[1].operands().size())
             return false;
           const Operand &X = Parts[0].operands()[At], &Y = Parts[1].operands()[At];
           return X.Kind == Operand::Vector && Y.Kind == Operand::Vector && X.Index != Y.Index &&
                  X.Index % 2 == Y.Index % 2;
         });
}

/// The least size of an access to LDS that must be aligned to its size; zero for none.
unsigned alignedFrom(const Footprint &F, const MCSubtargetInfo &Gpu) {
  if (F.is("ds_") && !hasFeature(Gpu, "unaligned-ds-access"))
    return 2;
  return hasFeature(Gpu, "lds-misaligned-bug") ? 8 : 0;
}

} // namespace

std::string readErrata(Footprint &F, ArrayRef<Syntax> Parts, const MCSubtargetInfo &Gpu) {
  Syntax S = Parts[0];
  const int64_t Offset = S.number("offset").value_or(0);
  const Suspect I{F, S, Offset};
  const ArrayRef<Operand> Ops = S.operands();
  F.LosesFlatOffset = F.is("flat_") && Offset && hasFeature(Gpu, "flat-segment-offset-bug");
  if (overwritesScalarData(F) && hasFeature(Gpu, "gfx10-insts"))
    F.DagFault = "the first half of the wave overwrites an SGPR that the second half reads";
  if (pairsOneParity(Parts) && hasFeature(Gpu, "gfx11"))
    F.DagFault = "erratum: the halves of a dual issue read VGPRs of one parity";
  F.AlignsLdsFrom = alignedFrom(F, Gpu);
  if (I.isScratch() && hasFeature(Gpu, "gfx11") && I.scratchVector().Kind == Operand::Vector &&
      Ops[2].Kind == Operand::Scalar)
    F.ScratchSum = {I.scratchVector().Index, Ops[2].Index, Offset};
  if ((F.has("rev_b64") || F.has("rev_i64")) && F.isValu() && Ops[1].Kind == Operand::Vector &&
      hasFeature(Gpu, "gfx90a-insts"))
    F.VgprsAfterShift = Ops[1].Index + 1;
  for (const auto &Row : Errata)
    if (Row.Meets(I) && hasFeature(Gpu, Row.Feature))
      return ("erratum: " + Row.Rule).str();
  return "";
}

void checkErrata(const Footprint &F, Wave &W) {
  // A workgroup in CU mode has no second half of LDS to straddle.
  const bool IsSpared = W.Options->ArbitraryInputs || (F.AlignsLdsFrom > 4 && W.InCuMode);
  W.Board.AlignsLdsFrom = IsSpared ? 0 : F.AlignsLdsFrom;
  if (F.DagFault && W.Options->ChecksDagFaults)
    W.fault(F.DagFault);
  if (F.VgprsAfterShift && F.VgprsAfterShift == W.NumVgprs && !W.NumAgprs &&
      (F.Generation & hazards::Gfx90a || W.Options->ChecksDagFaults))
    W.fault("erratum: the amount of a 64-bit shift is in the wave's last VGPR");
  if (const auto &Sum = F.ScratchSum)
    W.forActiveLanes([&](unsigned Lane) {
      if ((W.Vectors[Sum->Vector][Lane] & 3) + ((W.Scalars[Sum->Scalar] + Sum->Offset) & 3) > 3)
        W.fault("erratum: the two registers of a scratch address carry out of their low two bits");
    });
}

void checkReach(const Footprint &F, Wave &W) {
  if (F.LosesFlatOffset && W.Board.Reached >> unsigned(Space::Global) & 1)
    W.fault("erratum: the offset of a flat access is lost where it reaches global memory");
}

} // namespace wavesel::sim
