// The typed values of a test: how they are written, laid out in memory and compared.

#ifndef WAVESEL_SIM_TESTFILE_VALUES_H
#define WAVESEL_SIM_TESTFILE_VALUES_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>

namespace wavesel::sim {

struct Tolerance {
  double Amount = 0;
  bool InUlps = false;
  /// An infinity will do where a NaN is wanted. piglit writes "nan" for the value at a pole.
  bool InfinityForNan = false;
};

/// An OpenCL scalar or vector type. A value is the bits of one component.
struct ValueType {
  enum Class : uint8_t { Signed, Unsigned, Float };

  /// As in "uint" or "float4".
  static std::optional<ValueType> named(llvm::StringRef Name);

  std::optional<uint64_t> parse(llvm::StringRef Text) const;
  std::string print(uint64_t Value) const;
  /// Any NaN matches any other, and the two zeros match.
  bool matches(uint64_t Wanted, uint64_t Actual, Tolerance Allowed) const;

  /// A vector of three takes the room of four.
  size_t size() const { return size_t{ComponentSize} * (Components == 3 ? 4 : Components); }
  /// Of a component, counted through an array of this type.
  size_t offsetOf(size_t Index) const {
    return Index / Components * size() + Index % Components * ComponentSize;
  }

  Class Kind = Unsigned;
  unsigned ComponentSize = 4;
  unsigned Components = 1;
};

} // namespace wavesel::sim

#endif
