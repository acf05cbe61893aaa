// The limits of the three floating-point formats, and the hardware's rules for NaNs and zeros.

#ifndef WAVESEL_SIM_ISA_FLOATRULES_H
#define WAVESEL_SIM_ISA_FLOATRULES_H

#include "sim/isa/Half.h"

#include <bit>
#include <cmath>
#include <limits>

namespace wavesel::sim {

template <typename F> struct Limits {
  static constexpr F SmallestNormal = std::numeric_limits<F>::min();
  static constexpr F BelowOne = 1 - std::numeric_limits<F>::epsilon() / 2;
};

template <> struct Limits<Half> {
  static constexpr double SmallestNormal = 0x1p-14;
  static constexpr double BelowOne = 1 - 0x1p-11;
};

constexpr uint32_t SingleQuietBit = uint32_t{1} << 22;
constexpr uint64_t DoubleQuietBit = uint64_t{1} << 51;

inline bool isSignalling(float A) {
  return std::isnan(A) && !(std::bit_cast<uint32_t>(A) & SingleQuietBit);
}
inline bool isSignalling(double A) {
  return std::isnan(A) && !(std::bit_cast<uint64_t>(A) & DoubleQuietBit);
}

inline float quiet(float Nan) {
  return std::bit_cast<float>(std::bit_cast<uint32_t>(Nan) | SingleQuietBit);
}
inline double quiet(double Nan) {
  return std::bit_cast<double>(std::bit_cast<uint64_t>(Nan) | DoubleQuietBit);
}

/// What a NaN does to a minimum or maximum. In the second way, two of them give a quiet one.
enum class Nans : uint8_t { Lose, LoseOrQuiet, WinIfSignalling, Win };

/// -0 is less than +0.
template <typename F> F extremum(F A, F B, Nans Rule, bool Greatest) {
  for (F Value : {A, B})
    if (Rule == Nans::Win ? std::isnan(Value)
                          : Rule == Nans::WinIfSignalling && isSignalling(Value))
      return quiet(Value);
  if (Rule == Nans::LoseOrQuiet && std::isnan(A) && std::isnan(B))
    return quiet(A);
  if (std::isnan(A) || std::isnan(B))
    return std::isnan(B) ? A : B;
  bool Less = A < B || (A == B && std::signbit(A));
  return Less == Greatest ? B : A;
}

template <typename F> F minimum(F A, F B, Nans Rule) { return extremum(A, B, Rule, false); }
template <typename F> F maximum(F A, F B, Nans Rule) { return extremum(A, B, Rule, true); }

} // namespace wavesel::sim

#endif
