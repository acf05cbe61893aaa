// Parses, prints and compares values of OpenCL's types.

#include "sim/testfile/Values.h"

#include "sim/isa/Half.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>

using namespace llvm;

namespace wavesel::sim {

constexpr std::pair<StringLiteral, ValueType> Scalars[] = {
    {"char", {ValueType::Signed, 1}},  {"uchar", {ValueType::Unsigned, 1}},
    {"short", {ValueType::Signed, 2}}, {"ushort", {ValueType::Unsigned, 2}},
    {"int", {ValueType::Signed, 4}},   {"uint", {ValueType::Unsigned, 4}},
    {"long", {ValueType::Signed, 8}},  {"ulong", {ValueType::Unsigned, 8}},
    {"half", {ValueType::Float, 2}},   {"float", {ValueType::Float, 4}},
    {"double", {ValueType::Float, 8}},
};

std::optional<ValueType> ValueType::named(StringRef Name) {
  for (auto [Prefix, Type] : Scalars) {
    StringRef Count = Name;
    if (Count.consume_front(Prefix) &&
        (Count.empty() || (to_integer(Count, Type.Components, 10) &&
                           is_contained({2U, 3U, 4U, 8U, 16U}, Type.Components))))
      return Type;
  }
  return std::nullopt;
}

static double toDouble(uint64_t Bits, unsigned Size) {
  if (Size == 2)
    return Half::fromBits(Bits);
  return Size == 4 ? bit_cast<float>(Lo_32(Bits)) : bit_cast<double>(Bits);
}

static uint64_t fromDouble(double Value, unsigned Size) {
  if (Size == 2)
    return Half(Value).bits();
  return Size == 4 ? bit_cast<uint32_t>(static_cast<float>(Value)) : bit_cast<uint64_t>(Value);
}

std::optional<uint64_t> ValueType::parse(StringRef Text) const {
  if (Kind == Float) {
    double Value = 0;
    return to_float(Text, Value) ? std::optional(fromDouble(Value, ComponentSize)) : std::nullopt;
  }
  // An integer wraps to its type, as piglit's generated tests expect.
  unsigned Bits = ComponentSize * 8;
  bool Negative = Text.consume_front("-");
  if (!Negative)
    Text.consume_front("+");
  uint64_t Size = 0;
  if (!to_integer(Text, Size))
    return std::nullopt;
  return (Negative ? -Size : Size) & maxUIntN(Bits);
}

std::string ValueType::print(uint64_t Value) const {
  std::string Text;
  raw_string_ostream Out(Text);
  if (Kind == Float)
    Out << format("%.*g", ComponentSize == 8 ? 17 : 9, toDouble(Value, ComponentSize));
  else if (Kind == Signed)
    Out << SignExtend64(Value, ComponentSize * 8);
  else
    Out << Value;
  Out << " (" << format_hex(Value, 2 + 2 * ComponentSize) << ')';
  return Text;
}

bool ValueType::matches(uint64_t Wanted, uint64_t Actual, Tolerance Allowed) const {
  if (Kind == Float) {
    double A = toDouble(Wanted, ComponentSize), B = toDouble(Actual, ComponentSize);
    if (std::isnan(A) || std::isnan(B))
      return std::isnan(A) && (std::isnan(B) || (Allowed.InfinityForNan && std::isinf(B)));
    if (!Allowed.InUlps)
      return A == B || std::fabs(A - B) <= Allowed.Amount;
  }
  // Numbers the values in order, so that neighbours differ by one.
  uint64_t Sign = uint64_t{1} << (ComponentSize * 8 - 1);
  auto Rank = [&](uint64_t Value) {
    if (Kind == Float)
      return Value & Sign ? Sign - (Value ^ Sign) : Sign + Value;
    return Kind == Signed ? Value ^ Sign : Value;
  };
  return static_cast<double>(AbsoluteDifference(Rank(Wanted), Rank(Actual))) <= Allowed.Amount;
}

} // namespace wavesel::sim
