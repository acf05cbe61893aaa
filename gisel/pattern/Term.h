// The trees that patterns, guards and results are made of, and the operators that build them.

#ifndef WAVESEL_GISEL_PATTERN_TERM_H
#define WAVESEL_GISEL_PATTERN_TERM_H

#include "gisel/pattern/Description.h"

#include <initializer_list>

namespace wavesel::pattern {

/// A function of one stage's, which only that stage can call.
struct Hook {};
template <typename Function> struct HookTo : Hook {
  Function Call;
};
template <auto Function> inline constexpr HookTo<decltype(Function)> HookFor{{}, Function};

struct Token : Node {
  const Hook *Function = nullptr;
};

template <unsigned Capacity> struct Tokens {
  Token At[Capacity] = {};
  unsigned Count = 0;

  template <unsigned Other> constexpr void append(const Tokens<Other> &More, unsigned First = 0) {
    for (unsigned I = 0; I < More.At[First].Length; ++I)
      At[Count++] = More.At[First + I];
  }
};

struct Term : Tokens<64> {
  constexpr Term(const Token &Head, std::initializer_list<Term> Sources = {}) {
    Count = 1;
    for (const Term &Source : Sources)
      append(Source);
    At[0] = Head;
    At[0].Arity = Sources.size();
    At[0].Length = Count;
  }
  constexpr Term(int32_t Number) : Term(Token{{Kind::Literal, 0, 1, 0, 0, Number}}) {}

  constexpr Term with(unsigned Marks) const {
    Term Marked = *this;
    Marked.At[0].Marks |= Marks;
    return Marked;
  }
};

using Terms = std::initializer_list<Term>;

constexpr Term node(Kind Is, unsigned Code, Terms Sources = {}, int32_t Value = 0) {
  return {Token{{Is, 0, 1, 0, uint16_t(Code), Value}}, Sources};
}
constexpr Term word(Word W, Terms Sources = {}, int32_t Value = 0) {
  return node(Kind::Word, unsigned(W), Sources, Value);
}

/// A generic operation. A predicate or an immediate is its last source.
template <typename... Rest> constexpr Term op(Op O, const Rest &...Sources) {
  return node(Kind::Operation, O, {Term(Sources)...});
}
/// An instruction of the target's, with its sources in the encoding's order.
template <typename... Rest> constexpr Term inst(unsigned Opcode, const Rest &...Sources) {
  return node(Kind::Instruction, Opcode, {Term(Sources)...});
}

constexpr Term operator+(const Term &X, const Term &Y) { return op(G_ADD, X, Y); }
constexpr Term operator-(const Term &X, const Term &Y) { return op(G_SUB, X, Y); }
constexpr Term operator*(const Term &X, const Term &Y) { return op(G_MUL, X, Y); }
constexpr Term operator&(const Term &X, const Term &Y) { return op(G_AND, X, Y); }
constexpr Term operator|(const Term &X, const Term &Y) { return op(G_OR, X, Y); }
constexpr Term operator^(const Term &X, const Term &Y) { return op(G_XOR, X, Y); }
constexpr Term operator<<(const Term &X, const Term &Y) { return op(G_SHL, X, Y); }
constexpr Term operator>>(const Term &X, const Term &Y) { return op(G_LSHR, X, Y); }
constexpr Term operator~(const Term &X) { return X ^ -1; }

constexpr Term icmp(const Term &P, const Term &X, const Term &Y) { return op(G_ICMP, X, Y, P); }
constexpr Term icmp(CmpInst::Predicate P, const Term &X, const Term &Y) {
  return icmp(Term(int32_t(P)), X, Y);
}

// For guards. A constant is zero-extended, and 64-bit numbers compare as signed.
constexpr Term operator==(const Term &X, const Term &Y) { return icmp(CmpInst::ICMP_EQ, X, Y); }
constexpr Term operator!=(const Term &X, const Term &Y) { return icmp(CmpInst::ICMP_NE, X, Y); }
constexpr Term operator<(const Term &X, const Term &Y) { return icmp(CmpInst::ICMP_SLT, X, Y); }
constexpr Term operator<=(const Term &X, const Term &Y) { return icmp(CmpInst::ICMP_SLE, X, Y); }
constexpr Term operator>(const Term &X, const Term &Y) { return icmp(CmpInst::ICMP_SGT, X, Y); }
constexpr Term operator>=(const Term &X, const Term &Y) { return icmp(CmpInst::ICMP_SGE, X, Y); }
constexpr Term operator!(const Term &X) { return X == 0; }
constexpr Term operator&&(const Term &X, const Term &Y) { return word(Word::And, {X, Y}); }
constexpr Term operator||(const Term &X, const Term &Y) { return word(Word::Or, {X, Y}); }

} // namespace wavesel::pattern

#endif
