// Vector comparisons. A predicate is the set of relations for which it holds.

#include "sim/isa/FloatRules.h"
#include "sim/isa/vector/VectorRow.h"

using namespace llvm;

namespace wavesel::sim {

enum Relation : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

// Indexed by the set of relations.
constexpr StringLiteral IntegerPredicates[] = {"f", "lt", "eq", "le", "gt", "ne", "ge", "t"};
constexpr StringLiteral FloatPredicates[] = {"f",   "lt",  "eq",  "le",     "gt",  "lg",
                                             "ge",  "o",   "u",   "nge",    "nlg", "ngt",
                                             "nle", "neq", "nlt", "{t,tru}"};

static void addBothForms(InstructionSet &Set, const Twine &Name, const VectorRow &Row) {
  Set.add("v_cmp_" + Name, Row);
  Set.add("v_cmpx_" + Name, Row.with(WritesExec));
}

template <typename T, unsigned Holds> static VectorRow comparison() {
  return row([](T A, T B) -> bool {
    return Holds & (A < B ? Less : A == B ? Equal : A > B ? Greater : Unordered);
  });
}

/// The bit of a class mask: the NaNs, then from negative to positive infinity.
template <typename F> static unsigned classOf(F A) {
  if (std::isnan(A))
    return isSignalling(A) ? 0 : 1;
  unsigned Size = A == 0 ? 0 : std::fabs(A) < Limits<F>::SmallestNormal ? 1 : std::isinf(A) ? 3 : 2;
  return std::signbit(A) ? 5 - Size : 6 + Size;
}

template <typename T> static void addType(InstructionSet &Set) {
  constexpr bool IsInteger = std::is_integral_v<T>;
  constexpr ArrayRef<StringLiteral> Names =
      IsInteger ? ArrayRef(IntegerPredicates) : ArrayRef(FloatPredicates);
  const std::string Suffix = "_" + suffix<T>();
  [&]<unsigned... Holds>(std::integer_sequence<unsigned, Holds...>) {
    (addBothForms(Set, Names[Holds] + Suffix, comparison<T, Holds>()), ...);
  }(std::make_integer_sequence<unsigned, IsInteger ? 8 : 16>());

  if constexpr (!IsInteger) {
    using Mask = std::conditional_t<std::is_same_v<T, F16>, U16, U32>;
    addBothForms(
        Set, "class" + Suffix,
        row([](T A, Mask B) -> bool { return B >> classOf(A) & 1; }, KeepsDenormalSources));
  }
}

void addCompares(InstructionSet &Set) {
  for (auto *AddRows : {addType<U16>, addType<I16>, addType<U32>, addType<I32>, addType<U64>,
                        addType<I64>, addType<F16>, addType<F32>, addType<F64>})
    AddRows(Set);
}

} // namespace wavesel::sim
