// The dependencies that gfx6 to gfx9 leave to software, which must put so many instructions or
// `s_nop` states between the two. The figures are those of AMD's manuals and of LLVM.

#include "sim/strict/hazards/Table.h"

using namespace llvm;

namespace wavesel::sim::hazards {
namespace {

bool isLaneAccess(const Footprint &F) { return F.is("v_readlane") || F.is("v_writelane"); }
bool readsLane(const Footprint &F) { return F.is("v_readlane") || F.is("v_readfirstlane"); }

/// The last of its explicit sources, if that is a register.
Places laneSelect(const Seen &I) {
  if (!isLaneAccess(I.F) || I.First.operands().back().Kind != Operand::Scalar)
    return {};
  return {I.First.operands().back().Index};
}

/// The data of a wide store. It matters whether a register gives a buffer's scalar offset.
Places longStoreData(const Footprint &F, bool WithScalarOffset) {
  const bool HasScalarOffset =
      (F.is("buffer_") || F.is("tbuffer_")) &&
      any_of(F.Reads, [](const Span &S) { return !S.isVector() && !S.IsImplicit && S.Count == 1; });
  if (!F.isVectorMemory() || F.is("image_") || !F.has("_store") ||
      HasScalarOffset != WithScalarOffset)
    return {};
  return placesOf(F.Reads, [](const Span &S) { return S.isVector() && S.Count > 2; });
}

/// SDWA that picks a part, or a 16-bit result that `op_sel` sends to the high half.
bool writesPart(const Seen &I) {
  const StringRef Choices = I.Text.split(" op_sel:[").second.split(']').first;
  const bool IsPacked = I.F.is("v_pk_") || I.F.has("_mix") || I.F.isDot() || I.F.isMatrix();
  return I.Text.contains("dst_sel:WORD") || I.Text.contains("dst_sel:BYTE") ||
         (!IsPacked && !I.F.has("cvt_") && Choices.ends_with("1"));
}

/// The number of the hardware register stands for a place.
Places hardwareRegister(const Seen &I, StringRef Mnemonic) {
  return when(I.F.is(Mnemonic), {I.First.firstWord() & 63});
}

bool readsM0Late(const Footprint &F) {
  return F.is("s_movrel") || F.is("v_interp_p1_f32") || F.is("v_interp_p2_f32") ||
         F.is("v_interp_mov") || F.FillsLds || F.has("_addtid");
}

// clang-format off
const Cause ValuWrite{OF(when(F.isValu() && !F.isMatrix(), all(F.Writes)))};
const Cause SaluWrite{OF(when(F.isSalu(), all(F.Writes)))};
const Cause TranscendentalWrite{OF(when(F.isTranscendental(), all(F.Writes)))};
const Cause PartWrite{OF(when(writesPart(I), vectors(F.Writes)))};
const Cause LongStore{OF(longStoreData(F, false))};
const Cause OffsetStore{.Marks = OF(longStoreData(F, true)), .DagIgnores = true};
const Cause SetRegister{OF(hardwareRegister(I, "s_setreg"))};

const Hazard Rows[] = {
  {Gfx8 | Gfx9, ValuWrite,   5, "a vector instruction's write to a memory access",  OF(when(F.isVectorMemory(), scalars(F.Reads)))},
  {Gfx6,        ValuWrite,   4, "a vector instruction's write to a scalar load",    OF(when(F.Joins == Queue::Scalar, scalars(F.Reads)))},
  {Gfx6,        SaluWrite,   4, "a write to a scalar load from a buffer",           OF(when(F.is("s_buffer_load"), scalars(F.Reads)))},
  {Gcn,         ValuWrite,   4, "a vector instruction's write to v_div_fmas",       OF(when(F.is("v_div_fmas"), {reg::Vcc}))},
  {Gcn,         ValuWrite,   4, "a vector instruction's write to a lane select",    OF(laneSelect(I))},
  {Gfx8 | Gfx9, ValuWrite,   2, "a vector instruction's write to DPP",              OF(when(F.has("_dpp"), vectors(F.Reads)))},
  {Gfx8 | Gfx9, ValuWrite,   5, "a vector instruction's write to DPP",              OF(when(F.has("_dpp"), {reg::Exec}))},
  {Gfx8 | Gfx9, SaluWrite,   1, "a write to a message or GDS",                      OF(when(F.is("s_sendmsg") || I.Text.contains(" gds"), {reg::M0}))},
  {Gfx9,        SaluWrite,   1, "a write to an indexed move, an interpolation or a load into LDS", OF(when(readsM0Late(F), {reg::M0}))},
  {Gcn & ~Gfx6, LongStore,   1, "a store of over 64 bits to a write of its data",   OF(when(F.isValu(), vectors(F.Writes)))},
  {Gfx94x,      OffsetStore, 1, "a store of over 64 bits to a write of its data",   OF(when(F.isValu(), vectors(F.Writes)))},
  {Gfx94x,      LongStore,   2, "a store of over 64 bits to a write of its data",   OF(when(F.isValu(), vectors(F.Writes)))},
  {Gcn,         SetRegister, 2, "s_setreg to s_getreg",                             OF(hardwareRegister(I, "s_getreg"))},
  {Gfx6 | Gfx7, SetRegister, 1, "one s_setreg to another",                          OF(hardwareRegister(I, "s_setreg"))},
  {Gfx8 | Gfx9, SetRegister, 2, "one s_setreg to another",                          OF(hardwareRegister(I, "s_setreg"))},
  {Gfx94x,      ValuWrite,   2, "a vector instruction's write to another's read",   OF(when(F.isValu(), scalars(F.Reads)))},
  {Gfx94x,      ValuWrite,   2, "a vector instruction's write to another's read",   OF(when(F.isValu() && is_contained(all(F.Reads), reg::Vcc), {reg::Vcc}))},
  {Gfx94x,      ValuWrite,   1, "a vector instruction's write to a lane read",      OF(when(readsLane(F), vectors(F.Reads)))},
  {Gfx94x,      ValuWrite,   4, "a vector instruction's write to a lane access",    OF(when(isLaneAccess(F) || readsLane(F), {reg::Exec}))},
  {Gfx94x,      PartWrite,   1, "a write of a register's part to its use",          OF(when(F.isValu(), touchedVectors(F)))},
  {Gfx94x,      TranscendentalWrite, 1, "a transcendental result to its use",       OF(when(F.isValu() && !F.isTranscendental(), vectors(F.Reads)))},
  {Gfx950,      ValuWrite,   2, "a vector instruction's write to a swap of lanes",  OF(when(F.is("v_permlane"), vectors(F.Reads)))},
  {Gfx950,      ValuWrite,   4, "a vector instruction's write to a swap of lanes",  OF(when(F.is("v_permlane"), {reg::Exec}))},
};
// clang-format on

} // namespace

ArrayRef<Hazard> gcnHazards() { return Rows; }

} // namespace wavesel::sim::hazards
