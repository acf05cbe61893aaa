// The lane patterns of DPP16 and DPP8. A row is 16 lanes, and a bank is four lanes of each row.

#include "sim/isa/lanes/Dpp.h"

using namespace llvm;

namespace wavesel::sim {

constexpr unsigned None = Dpp::NoLane;

static unsigned inRow(unsigned Lane, unsigned Column) {
  return Column < 16 ? Lane / 16 * 16 + Column : None;
}

// The lane that L reads from, given the control's number N.
constexpr struct {
  StringLiteral Name;
  unsigned (*Source)(unsigned L, unsigned N);
} Controls[] = {
    {"row_shl", [](unsigned L, unsigned N) { return inRow(L, L % 16 + N); }},
    {"row_shr", [](unsigned L, unsigned N) { return inRow(L, L % 16 - N); }},
    {"row_ror", [](unsigned L, unsigned N) { return inRow(L, (L - N) % 16); }},
    {"row_share", inRow},
    {"row_newbcast", inRow},
    {"row_xmask", [](unsigned L, unsigned N) { return L ^ N % 16; }},
    {"row_mirror", [](unsigned L, unsigned) { return L ^ 15; }},
    {"row_half_mirror", [](unsigned L, unsigned) { return L ^ 7; }},
    {"row_bcast",
     [](unsigned L, unsigned N) { return L <= N    ? None
                                         : N == 15 ? L / 16 * 16 - 1
                                                   : 31; }},
    {"wave_shl", [](unsigned L, unsigned) { return L < 63 ? L + 1 : None; }},
    {"wave_shr", [](unsigned L, unsigned) { return L > 0 ? L - 1 : None; }},
    {"wave_rol", [](unsigned L, unsigned) { return (L + 1) % 64; }},
    {"wave_ror", [](unsigned L, unsigned) { return (L - 1) % 64; }},
};

static bool bindPattern(Syntax &S, Dpp &Result) {
  for (StringRef Name : {"quad_perm", "dpp8"}) {
    SmallVector<unsigned, 8> Picks = S.list(Name);
    if (Picks.empty())
      continue;
    for (size_t L = 0; L < MaxLanes; ++L)
      Result.SourceLane[L] = L - L % Picks.size() + Picks[L % Picks.size()];
    Result.ZeroIsValid = Name == "dpp8";
    return true;
  }
  for (const auto &Control : Controls) {
    if (std::optional<StringRef> Text = S.take(Control.Name)) {
      unsigned N = 0;
      Text->getAsInteger(0, N);
      for (unsigned L = 0; L < MaxLanes; ++L)
        Result.SourceLane[L] = Control.Source(L, N);
      return true;
    }
  }
  return false;
}

std::optional<Dpp> Dpp::bind(Syntax &S) {
  Dpp Result;
  if (!bindPattern(S, Result))
    return std::nullopt;
  Result.ZeroIsValid |= S.flag("bound_ctrl");
  Result.FetchesInactive = S.flag("fi");
  uint64_t Rows = S.number("row_mask").value_or(15), Banks = S.number("bank_mask").value_or(15);
  Result.Enabled = 0;
  for (unsigned L = 0; L < MaxLanes; ++L)
    Result.Enabled |= (Rows >> L / 16 & Banks >> L / 4 % 4 & 1) << L;
  return Result;
}

static bool hasSource(const Dpp &Pattern, const Wave &W, unsigned Lane) {
  unsigned Source = Pattern.SourceLane[Lane];
  return Source < W.Lanes && (Pattern.FetchesInactive || W.isActive(Source));
}

LaneWords Dpp::gather(const LaneWords &Register, const Wave &W) const {
  LaneWords Result{};
  for (unsigned L = 0; L < W.Lanes; ++L)
    if (hasSource(*this, W, L))
      Result[L] = Register[SourceLane[L]];
  return Result;
}

uint64_t Dpp::enabledLanes(const Wave &W) const {
  uint64_t Result = 0;
  for (unsigned L = 0; L < W.Lanes; ++L)
    Result |= uint64_t{ZeroIsValid || hasSource(*this, W, L)} << L;
  return Result & Enabled;
}

} // namespace wavesel::sim
