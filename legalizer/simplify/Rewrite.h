// The legalizer's reading of a pattern: its root is only a request, and the builder makes its
// result.

#ifndef WAVESEL_LEGALIZER_SIMPLIFY_REWRITE_H
#define WAVESEL_LEGALIZER_SIMPLIFY_REWRITE_H

#include "gisel/pattern/Matcher.h"
#include "gisel/pattern/Vocabulary.h"
#include "legalizer/simplify/Simplifications.h"

namespace wavesel::pattern {

template <const Table &T, size_t Index> class Rewrite : Matcher<Rewrite<T, Index>, T, Index> {
  using Base = Matcher<Rewrite, T, Index>;
  friend Base;
  using Base::Defs, Base::Numbers, Base::Regs;
  static constexpr const Pattern &P = T.Rows[Index];
  static constexpr unsigned ResultAt = P.resultAt();

  Builder &Stage;
  const Expr &Request;
  Register Made[P.guardsAt()]; ///< For a term that the result uses twice.

  Rewrite(Builder &Stage, const Expr &Request) : Stage(Stage), Request(Request) {
    [&]<unsigned... Which>(std::integer_sequence<unsigned, Which...>) {
      static_assert(((P.At[P.source(0, Which)].Code < FirstIntrinsicOp) && ...),
                    "the index goes by opcodes");
      ((Regs[P.source(0, Which)] = Request.Src[Which]), ...);
    }(std::make_integer_sequence<unsigned, P.numRegisters(0)>());
    if constexpr (hasImmediate(P.At[0].Code))
      Numbers[P.source(0, P.numRegisters(0))] = Request.Imm.value_or(0);
  }

  template <unsigned Marks> static bool isPlaced(Register) {
    static_assert(!(Marks & ~Ordered), "the legalizer knows neither banks nor users");
    return true;
  }
  static bool isReadable(const MachineInstr &) { return true; }

  template <unsigned I> Register value() {
    if constexpr (P.isBound(I))
      return Regs[P.binderOf(I)];
    else
      return make<I>(S32);
  }
  template <unsigned I> LLT type() {
    if constexpr (P.binderOf(I) == 0)
      return Request.Ty;
    else
      return Stage.typeOf(value<I>());
  }
  template <unsigned I> uint32_t flags() { return I ? Defs[I]->getFlags() : Request.Flags; }

  /// Those that all of the pattern's operations from \p I on have.
  template <unsigned I = 0> uint32_t commonFlags() {
    if constexpr (I == ResultAt)
      return ~0U;
    else if constexpr (P.isBound(I))
      return commonFlags<P.after(I)>();
    else
      return (P.At[I].Is == Kind::Operation ? flags<I>() : ~0U) & commonFlags<I + 1>();
  }

  /// \p Ty is what the term's place asks for.
  template <unsigned I> Register make(LLT Ty) {
    constexpr unsigned Twin = P.twinOf(I, ResultAt, P.guardsAt());
    if constexpr (P.isNumber(I))
      return Stage.constant(Ty, this->template number<I>());
    else if constexpr (P.isBound(I))
      return value<I>();
    else if constexpr (I >= P.guardsAt())
      return build<I>(Ty);
    else if constexpr (Twin != I)
      return Made[Twin];
    else
      return Made[I] = build<I>(Ty);
  }

  template <unsigned I> Register build(LLT Ty) {
    constexpr Node N = P.At[I];
    constexpr Op O = N.Code;
    constexpr unsigned X = I + 1;
    if constexpr (N.Is == Kind::Undefined) {
      return Stage.undef(Ty);
    } else if constexpr (N.Is == Kind::Word) {
      static_assert(N.is(Word::Lo) || N.is(Word::Hi));
      const auto [Lo, Hi] = Stage.split(make<X>(S64));
      return N.is(Word::Lo) ? Lo : Hi;
    } else if constexpr (O == G_ZEXT || O == G_SEXT) {
      return Stage.to64(make<X>(S32), O == G_SEXT);
    } else if constexpr (O == G_SEXT_INREG) {
      return Stage.signExtend(make<X>(Ty), this->template number<P.after(X)>());
    } else if constexpr (isComparison(O)) {
      const Register First = make<X>(Ty), Second = make<P.after(X)>(Stage.typeOf(First));
      return Stage.compare(this->template predicate<P.source(I, 2)>(), First, Second,
                           N.Value ? N.Value & commonFlags() : 0);
    } else {
      Expr E{O, Ty, {}, N.Value ? N.Value & commonFlags() : 0};
      [&]<unsigned... Which>(std::integer_sequence<unsigned, Which...>) {
        ((E.Src[Which] = make<P.source(I, Which)>(sourceType(O, Which, Ty))), ...);
      }(std::make_integer_sequence<unsigned, N.Arity>());
      if constexpr (O == G_AMDGPU_MAD_U64_U32 || O == G_AMDGPU_MAD_I64_I32)
        return Stage.wideMul(E.Src[0], E.Src[1], E.Src[2], O);
      else
        return Stage.build(E);
    }
  }

  static constexpr LLT sourceType(Op O, unsigned Which, LLT Result) {
    const bool IsAmount = Which == 1 && (O == G_SHL || O == G_LSHR || O == G_ASHR);
    const bool IsFactor = Which < 2 && (O == G_AMDGPU_MAD_U64_U32 || O == G_AMDGPU_MAD_I64_I32);
    if (IsAmount || IsFactor || O == G_MERGE_VALUES || O == G_BUILD_VECTOR || O == G_BITCAST)
      return S32;
    return O == G_SELECT && Which == 0 ? S1 : Result;
  }

public:
  static Register apply(Builder &Stage, const Expr &Request) {
    Rewrite R(Stage, Request);
    return R.template matchSources<0>() ? R.template make<ResultAt>(Request.Ty) : Register();
  }
};

/// The rules of a table of patterns.
template <const Table &T>
inline constexpr auto Rewrites = []<size_t... I>(std::index_sequence<I...>) {
  return std::array{Simplification{T.Rows[I].Name, T.Rows[I].At[0].Code, Rewrite<T, I>::apply,
                                   T.Rows[I].IsOptional, &DescriptionOf<T, I>}...};
}(std::make_index_sequence<T.Count>());

/// Whether the words of a 64-bit value cost nothing to get.
inline bool hasLooseWords(Builder &Stage, Register R) { return Stage.isSplit(R); }
constexpr Term isSplit(const Term &X) { return hint<hasLooseWords>(X); }

} // namespace wavesel::pattern

#endif
