// The dependencies that GCN and CDNA leave to software, which must put so many instructions or
// `s_nop` states between the two. The figures are those of AMD's manuals.

#include "sim/strict/Rules.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace wavesel::sim {

namespace {

enum Generations : uint8_t { Gfx6 = 1, Gfx7 = 2, Gfx8 = 4, Gfx9 = 8, Cdna = 16, Cdna3 = 32 };
constexpr unsigned AllGfx9 = Gfx9 | Cdna | Cdna3, All = Gfx6 | Gfx7 | Gfx8 | AllGfx9;

unsigned generationOf(const MCSubtargetInfo &Gpu) {
  constexpr std::pair<StringLiteral, unsigned> Newest[] = {
      {"gfx10-insts", 0},   {"gfx940-insts", Cdna3}, {"mai-insts", Cdna},
      {"gfx9-insts", Gfx9}, {"gfx8-insts", Gfx8},    {"ci-insts", Gfx7}};
  for (const auto &[Feature, Generation] : Newest)
    if (hasFeature(Gpu, Feature))
      return Generation;
  return Gfx6;
}

using Places = SmallVector<unsigned, 8>;

template <typename Test> Places placesOf(ArrayRef<Span> Some, Test Counts) {
  Places Found;
  for (const Span &S : Some)
    if (Counts(S))
      append_range(Found, seq<unsigned>(S.First, S.First + S.Count));
  return Found;
}
Places vectors(ArrayRef<Span> Some) {
  return placesOf(Some, [](const Span &S) { return S.isVector(); });
}
Places scalarSources(const Footprint &F) {
  return placesOf(F.Reads, [](const Span &S) { return !S.isVector() && !S.IsImplicit; });
}
Places when(bool Holds, const Places &Some) { return Holds ? Some : Places(); }

bool isLaneAccess(const Footprint &F) { return F.is("v_readlane") || F.is("v_writelane"); }

bool isTranscendental(const Footprint &F) {
  return any_of(ArrayRef<StringLiteral>{"v_exp_", "v_log_", "v_rcp_", "v_rsq_", "v_sqrt_", "v_sin_",
                                        "v_cos_"},
                [&](StringRef Name) { return F.is(Name); });
}

/// The last of its explicit sources, if that is a register.
Places laneSelect(const Footprint &F, StringRef Text) {
  const StringRef Last = Text.rsplit(' ').second;
  return placesOf(F.Reads, [&](const Span &S) {
    return isLaneAccess(F) && !S.IsImplicit && nameOfPlace(S.First) == Last;
  });
}

#define PLACES(Expression)                                                                         \
  [](const Footprint &F, [[maybe_unused]] StringRef Text) -> Places { return Expression; }

using enum Event;

// clang-format off
const struct {
  unsigned On;
  Event Cause;
  uint8_t States;
  const char *Rule;
  Places (*Exposed)(const Footprint &, StringRef Text);
} Hazards[] = {
  {Gfx8 | AllGfx9, ValuWrite, 5, "a vector instruction's write to a memory access", PLACES(when(F.isVectorMemory(), scalarSources(F)))},
  {Gfx6,           ValuWrite, 4, "a vector instruction's write to a scalar load",   PLACES(when(F.Joins == Queue::Scalar, scalarSources(F)))},
  {All,            ValuWrite, 4, "a vector instruction's write to v_div_fmas",      PLACES(when(F.is("v_div_fmas"), {reg::Vcc}))},
  {All,            ValuWrite, 4, "a vector instruction's write to a lane select",   PLACES(laneSelect(F, Text))},
  {Gfx8 | AllGfx9, ValuWrite, 2, "a vector instruction's write to DPP",             PLACES(when(F.has("_dpp"), vectors(F.Reads)))},
  {Gfx8 | AllGfx9, ValuWrite, 5, "a vector instruction's write to DPP",             PLACES(when(F.has("_dpp"), {reg::Exec}))},
  {Gfx8 | AllGfx9, SaluWrite, 1, "a write to a message or GDS",                     PLACES(when(F.is("s_sendmsg") || Text.contains(" gds"), {reg::M0}))},
  {AllGfx9,        SaluWrite, 1, "a write to an indexed move or an interpolation",  PLACES(when(F.is("s_movrel") || F.is("v_interp_p1_f32") || F.is("v_interp_p2_f32") || F.is("v_interp_mov"), {reg::M0}))},
  {All & ~Gfx6,    LongStore, 1, "a store of over 64 bits to a write of its data",  PLACES(when(F.isValu(), vectors(F.Writes)))},
  {Cdna3,          LongStore, 2, "a store of over 64 bits to a write of its data",  PLACES(when(F.isValu(), vectors(F.Writes)))},
  {Cdna3,          ValuWrite, 2, "a vector instruction's write to another's read",  PLACES(when(F.isValu(), scalarSources(F)))},
  {Cdna3,          ValuWrite, 1, "a vector instruction's write to a lane read",     PLACES(when(F.is("v_readlane") || F.is("v_readfirstlane"), vectors(F.Reads)))},
  {Cdna3,          ValuWrite, 4, "a vector instruction's write to a lane access",   PLACES(when(isLaneAccess(F) || F.is("v_readfirstlane"), {reg::Exec}))},
  {Cdna3,          TranscendentalWrite, 1, "a transcendental result to its use",    PLACES(when(F.isValu() && !isTranscendental(F), vectors(F.Reads)))},
  {Cdna | Cdna3,   ValuWrite, 1, "a vector instruction's write to a matrix product", PLACES(when(F.isMatrix(), vectors(F.Reads)))},
  {Cdna | Cdna3,   MatrixWrite, 2, "a matrix product's last pass to a use",         PLACES(when(!F.isMatrix(), vectors(F.Reads)))},
};
// clang-format on

/// The fewest that any product of its shape takes.
unsigned passesOf(const Footprint &F, unsigned Generation) {
  const unsigned Halved = Generation == Cdna3;
  return F.has("_32x32") ? 16 >> Halved : F.has("_16x16") ? 8 >> Halved : 2;
}

/// The data of a wide store, unless a register gives a buffer's scalar offset.
Places longStoreData(const Footprint &F) {
  const bool HasScalarOffset =
      (F.is("buffer_") || F.is("tbuffer_")) &&
      any_of(F.Reads, [](const Span &S) { return !S.isVector() && !S.IsImplicit && S.Count == 1; });
  if (!F.isVectorMemory() || F.is("image_") || !F.has("_store") || HasScalarOffset)
    return {};
  return placesOf(F.Reads, [](const Span &S) { return S.isVector() && S.Count > 2; });
}

} // namespace

void readHazards(Footprint &F, StringRef Text, const MCSubtargetInfo &Gpu) {
  const unsigned Generation = generationOf(Gpu);
  if (!Generation)
    return;
  if (F.is("s_nop") && !Text.split(' ').second.getAsInteger(0, F.States))
    F.States = (F.States & 15) + 1;
  // No compiler looks across a call, which takes longer than any hazard lasts.
  if (F.is("s_setpc") || F.is("s_swappc") || F.is("s_call"))
    F.States = Scoreboard::LongAgo;

  for (const auto &Row : Hazards)
    if (Row.On & Generation)
      for (const unsigned Place : Row.Exposed(F, Text))
        F.Exposures.push_back({uint16_t(Place), Row.Cause, Row.States, Row.Rule});

  auto Mark = [&](const Places &Some, Event Cause, unsigned Delay = 0) {
    for (const unsigned Place : Some)
      F.Marks.push_back({uint16_t(Place), Cause, uint8_t(Delay)});
  };
  const Places Written = placesOf(F.Writes, [](const Span &) { return true; });
  if (F.isMatrix())
    Mark(Written, MatrixWrite, passesOf(F, Generation));
  else if (F.isValu() || (F.is("s_") && !F.Joins))
    Mark(Written, F.isValu() ? ValuWrite : SaluWrite);
  Mark(when(isTranscendental(F), Written), TranscendentalWrite);
  Mark(longStoreData(F), LongStore);
}

void checkHazards(const Footprint &F, Wave &W) {
  for (const Exposure &E : F.Exposures)
    if (const uint64_t Safe = W.Board.Events[E.Place][unsigned(E.Cause)] + E.States;
        W.Board.Now < Safe)
      return W.fault(formatv("hazard: {0} lacks {1} of the wait states from {2}",
                             nameOfPlace(E.Place), Safe - W.Board.Now, E.Rule));
}

void recordHazards(const Footprint &F, Wave &W) {
  W.Board.Now += F.States;
  for (const Footprint::Mark &M : F.Marks)
    W.Board.Events[M.Place][unsigned(M.Cause)] = W.Board.Now + M.Delay;
}

} // namespace wavesel::sim
