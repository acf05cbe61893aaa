// The transfer functions of operations across lanes. docs/known-bits.md gives their rules.

#ifndef WAVESEL_GISEL_ANALYSIS_KNOWNLANES_H
#define WAVESEL_GISEL_ANALYSIS_KNOWNLANES_H

#include "gisel/analysis/Known.h"

namespace wavesel::known {

template <typename Site> Known acrossLanes(const Site &Def, Op O, unsigned Size) {
  auto Own = [&](unsigned I) { return Def.source(I); };
  auto Fetched = [&](unsigned I) { return Def.enablesInactiveLanes() ? unknown(Size) : Own(I); };
  auto Field = [&](unsigned I) { return Def.immediate(I); };
  auto OrZero = [&](Known K) { return either(K, exactly(Size, 0)); };
  // Sources 0 and 1 are the old value and the moved one; fetch-inactive precedes bound control.
  auto Permuted = [&](unsigned FetchInactive) {
    if (Field(FetchInactive))
      return unknown(Size);
    return Field(FetchInactive + 1) ? OrZero(Fetched(1)) : either(Own(0), Fetched(1));
  };

  switch (O) {
  case AMDGCN(wqm):
  case AMDGCN(softwqm):
  case AMDGCN(strict_wqm):
  case AMDGCN(wwm):
  case AMDGCN(strict_wwm):
    return Own(0);
  case AMDGCN(set_inactive):
    // Only a constant is sure to have its bits in the lanes that are off.
    return Def.constant(1) ? either(Own(0), Own(1)) : unknown(Size);
  case AMDGCN(writelane):
    return either(Fetched(0), Own(2));
  case AMDGCN(readlane):
  case AMDGCN(readfirstlane):
  case AMDGCN(wave_reduce_min):
  case AMDGCN(wave_reduce_max):
  case AMDGCN(wave_reduce_umin):
  case AMDGCN(wave_reduce_umax):
  case AMDGCN(wave_reduce_and):
  case AMDGCN(wave_reduce_or):
    return Fetched(0);
  case AMDGCN(wave_reduce_add): {
    const Known Term = Fetched(0);
    const int Growth = countr_zero(Def.lanes());
    return make(Size,
                fitting(Size, Term.activeBits() + Growth).Zero | lowMask(Term.trailingZeros()), 0,
                Term.SignBits - Growth);
  }
  case AMDGCN(wave_reduce_xor):
  case AMDGCN(mov_dpp8):
  case AMDGCN(ds_swizzle):
    return OrZero(Fetched(0));
  case AMDGCN(ds_permute):
  case AMDGCN(ds_bpermute):
    return OrZero(Fetched(1));
  case AMDGCN(update_dpp): {
    constexpr int64_t AllRows = 15, AllBanks = 15, Broadcast15 = 0x142, Broadcast31 = 0x143;
    if (!Field(5))
      return either(Own(0), Fetched(1));
    // The manuals leave open whether the rows before a broadcast are written.
    const bool WritesAll = Field(3) == AllRows && Field(4) == AllBanks && Field(2) != Broadcast15 &&
                           Field(2) != Broadcast31;
    return OrZero(WritesAll ? Fetched(1) : either(Own(0), Fetched(1)));
  }
  case AMDGCN(permlane16):
  case AMDGCN(permlanex16):
    return Permuted(4);
  case AMDGCN(permlane16_var):
  case AMDGCN(permlanex16_var):
    return Permuted(3);
  case AMDGCN(mbcnt_lo):
  case AMDGCN(mbcnt_hi): {
    // The two halves together count the lanes below this one.
    const std::optional<Site> Low =
        O == AMDGCN(mbcnt_hi) ? Def.definition(1, AMDGCN(mbcnt_lo)) : std::nullopt;
    const unsigned Count =
        Low ? Def.lanes() - 1 : std::min<unsigned>(popcount(Own(0).max()), Def.lanes() - 1);
    return fitting(Size, bit_width((Low ? Low->source(1) : Own(1)).max() + Count));
  }
  default:
    return unknown(Size);
  }
}

} // namespace wavesel::known

#endif
