// The lists of edge cases, and the odds of each kind.

#include "test/oracle/fuzz/write/EdgeCases.h"

using namespace llvm;

namespace wavesel::oracle {

// The inline constants are -16 to 64, and the bits of a few floats.
constexpr int64_t Integers[] = {
    0,   0,  1,  1,  -1,  -1,  2,   3,   5,      7,      10,         -2,         -15,     -16,
    -17, 63, 64, 65, 127, 128, 255, 256, 0x3c00, 0x3118, 0x3f800000, 0x3e22f983, 0xff00ff};
constexpr double Floats[] = {
    0,      0,      0.5,    1,     1,     2,     4,      0.15915494309189532,
    0.25,   1.5,    2.5,    3,     8,     255,   256,    0.49999997,
    64,     0.1,    1e9,    1e-6,  65504, 65520, 0x1p23, 0x1p31,
    0x1p32, 0x1p52, 0x1p63, 0x1p64};

static APInt anyBits(Random &R, unsigned Width) {
  return APInt(128, {R.bits(), R.bits()}).zextOrTrunc(Width);
}

APInt edgeInteger(Random &R, unsigned Width) {
  unsigned Bit =
      (R.percent(60) ? R.pick({7U, 8U, 15U, 16U, 23U, 24U, 31U, 32U, Width - 1}) : R.below(Width)) %
      Width;
  switch (R.below(10)) {
  case 0:
    return APInt::getOneBitSet(Width, Bit);
  case 1:
    return APInt::getLowBitsSet(Width, Bit);
  case 2:
    return APInt::getBitsSetFrom(Width, Bit);
  case 3:
    return anyBits(R, Width).ashr(Bit);
  case 4:
  case 5:
    return anyBits(R, Width);
  case 6:
    return APInt(64, R.between(-20, 70), /*isSigned=*/true).sextOrTrunc(Width);
  default:
    return APInt(64, R.pick(Integers), /*isSigned=*/true).sextOrTrunc(Width);
  }
}

static APFloat magnitude(Random &R, const fltSemantics &Format) {
  unsigned Kind = R.below(10);
  if (Kind == 0)
    return R.pick({APFloat::getInf(Format), APFloat::getQNaN(Format), APFloat::getLargest(Format),
                   APFloat::getSmallest(Format), APFloat::getSmallestNormalized(Format)});
  if (Kind == 1)
    return {Format, anyBits(R, APFloat::getSizeInBits(Format))};
  APFloat Result(Kind < 7 ? R.pick(Floats) : static_cast<double>(R.bits() >> 11) * 0x1p-53);
  if (Kind >= 7)
    Result = scalbn(Result, R.between(-3, 12), APFloat::rmNearestTiesToEven);
  bool Inexact = false;
  Result.convert(Format, APFloat::rmNearestTiesToEven, &Inexact);
  return Result;
}

APFloat edgeFloat(Random &R, const fltSemantics &Format) {
  APFloat Result = magnitude(R, Format);
  if (R.percent(8))
    Result.next(R.percent(50));
  if (R.percent(35))
    Result.changeSign();
  return Result.isNaN() ? APFloat::getQNaN(Format) : Result;
}

} // namespace wavesel::oracle
