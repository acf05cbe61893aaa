// Turns one pattern into straight code that matches it and works out its guards. A stage adds its
// own facts, and the making of the result.

#ifndef WAVESEL_GISEL_PATTERN_MATCHER_H
#define WAVESEL_GISEL_PATTERN_MATCHER_H

#include "gisel/analysis/Nans.h"
#include "gisel/pattern/Pattern.h"
#include "gisel/target/Memory.h"

#include "llvm/IR/Instructions.h"

namespace wavesel::pattern {

constexpr uint64_t workOut(Op O, uint64_t X, uint64_t Y) {
  // clang-format off
  switch (O) {
  case G_ADD:  return X + Y;
  case G_SUB:  return X - Y;
  case G_MUL:  return X * Y;
  case G_AND:  return X & Y;
  case G_OR:   return X | Y;
  case G_XOR:  return X ^ Y;
  case G_SHL:  return X << (Y & 63);
  case G_LSHR: return X >> (Y & 63);
  case G_ASHR: return int64_t(X) >> (Y & 63);
  case G_SMIN: return std::min<int64_t>(int64_t(X), int64_t(Y));
  case G_SMAX: return std::max<int64_t>(int64_t(X), int64_t(Y));
  case G_UMIN: return std::min(X, Y);
  case G_UMAX: return std::max(X, Y);
  case G_SEXT_INREG: return int64_t(X << (-Y & 63)) >> (-Y & 63);
  }
  // clang-format on
  llvm_unreachable("no arithmetic for this operation");
}

constexpr bool holds(uint64_t Predicate, uint64_t X, uint64_t Y) {
  // clang-format off
  switch (Predicate) {
  case CmpInst::ICMP_EQ:  return X == Y;
  case CmpInst::ICMP_NE:  return X != Y;
  case CmpInst::ICMP_UGT: return X > Y;
  case CmpInst::ICMP_UGE: return X >= Y;
  case CmpInst::ICMP_ULT: return X < Y;
  case CmpInst::ICMP_ULE: return X <= Y;
  case CmpInst::ICMP_SGT: return int64_t(X) > int64_t(Y);
  case CmpInst::ICMP_SGE: return int64_t(X) >= int64_t(Y);
  case CmpInst::ICMP_SLT: return int64_t(X) < int64_t(Y);
  default:                return int64_t(X) <= int64_t(Y);
  }
  // clang-format on
}

/// Whether \p R is the float 0, or 1, in each of its elements.
inline bool isReal(const MachineRegisterInfo &MRI, Register R, bool IsOne) {
  const LLT Ty = MRI.getType(R);
  const MachineInstr *Cast = Ty == V2S16 ? defOf(MRI, R, G_BITCAST) : nullptr;
  const uint64_t One = Cast        ? 0x3c00'3c00
                       : Ty == S16 ? 0x3c00
                       : Ty == S32 ? 0x3f80'0000
                                   : 0x3ff0'0000'0000'0000;
  return constantOf(MRI, Cast ? sourceAt(*Cast, 0) : R) == (IsOne ? One : 0);
}

/// \p Reader derives from this, and has:
///   Stage                   the builder or the selector
///   isPlaced<Marks>(R)      whether a register has the marks
///   isReadable(Def)         whether a definition's sources still hold their values at the root
///   type<I>(), flags<I>()   of a term's value and instruction
///   value<I>()              a term's register
///   fact<I>()               a word that only this stage knows
template <typename Reader, const Table &T, size_t Index> class Matcher {
  friend Reader;
  Matcher() = default;

protected:
  static constexpr const Pattern &P = T.Rows[Index];
  static constexpr unsigned ResultAt = P.resultAt();

  /// For each of the pattern's terms. The reader fills in the root's sources.
  Register Regs[ResultAt];
  uint64_t Numbers[ResultAt];
  MachineInstr *Defs[ResultAt];

  template <unsigned I, unsigned Which> static constexpr unsigned In = P.source(I, Which);
  template <unsigned I> static constexpr Node At = P.At[I];
  template <unsigned I> static constexpr unsigned Binder = P.binderOf(I);

  Reader &self() { return static_cast<Reader &>(*this); }

  template <unsigned I, typename Action>
  LLVM_ATTRIBUTE_ALWAYS_INLINE static auto withSources(Action Act) {
    return Act(std::make_integer_sequence<unsigned, P.numRegisters(I)>());
  }

  template <unsigned I> LLVM_ATTRIBUTE_ALWAYS_INLINE void takeSources(const MachineInstr &Def) {
    constexpr Op O = At<I>.Code;
    constexpr unsigned Count = P.numRegisters(I);
    constexpr unsigned First = firstSourceOf(O);
    withSources<I>([&]<unsigned... Which>(std::integer_sequence<unsigned, Which...>) {
      ((Regs[In<I, Which>] = regAt(Def, First + Which)), ...);
    });
    if constexpr (isComparison(O))
      Numbers[In<I, Count>] = predicateOf(Def);
    else if constexpr (hasImmediate(O))
      Numbers[In<I, Count>] = Def.getOperand(First + Count).getImm();
  }

  /// Matches all that follows the operation \p I, with its sources either way round.
  template <unsigned I> LLVM_ATTRIBUTE_ALWAYS_INLINE bool matchSources() {
    if constexpr (P.triesBothWays(I)) {
      for (unsigned Turn = 0; Turn < 2; ++Turn, std::swap(Regs[In<I, 0>], Regs[In<I, 1>]))
        if (match<I + 1>())
          return true;
      return false;
    } else {
      return match<I + 1>();
    }
  }

  /// Matches the tokens from \p I on, and then the guards.
  template <unsigned I> LLVM_ATTRIBUTE_ALWAYS_INLINE bool match() {
    const MachineRegisterInfo &MRI = self().Stage.MRI;
    if constexpr (I == ResultAt) {
      return allHold<P.guardsAt()>();
    } else if constexpr (P.isImmediate(I)) {
      return (At<I>.Is == Kind::Constant || int64_t(Numbers[I]) == At<I>.Value) && match<I + 1>();
    } else if constexpr (Binder<I> != I) {
      return Regs[I] == Regs[Binder<I>] && match<P.after(I)>();
    } else if constexpr (At<I>.Is == Kind::Value) {
      return self().template isPlaced<At<I>.Marks>(Regs[I]) && match<I + 1>();
    } else if constexpr (At<I>.Is == Kind::Constant) {
      const std::optional<uint64_t> Value = constantOf(MRI, Regs[I]);
      Numbers[I] = Value.value_or(0);
      return Value && match<I + 1>();
    } else if constexpr (At<I>.Is == Kind::Literal) {
      return isLiteral<At<I>.Value>(Regs[I]) && match<I + 1>();
    } else if constexpr (At<I>.Is == Kind::Real) {
      return isReal(MRI, Regs[I], At<I>.Value) && match<I + 1>();
    } else if constexpr (At<I>.Is == Kind::Undefined) {
      return isUndef(MRI, Regs[I]) && match<I + 1>();
    } else {
      constexpr bool IsWord = At<I>.Is == Kind::Word;
      MachineInstr *Def = Defs[I] = defOf(MRI, Regs[I]);
      constexpr Op O = IsWord ? Op(G_UNMERGE_VALUES) : At<I>.Code;
      if (!Def || !isOperation<O>(*Def) || !self().template isPlaced<At<I>.Marks>(Regs[I]) ||
          (!(At<I>.Marks & Nearby) && !self().isReadable(*Def)))
        return false;
      if constexpr (IsWord) {
        if (Def->getNumOperands() != 3 || regAt(*Def, At<I>.is(Word::Hi)) != Regs[I])
          return false;
        Regs[I + 1] = regAt(*Def, 2);
      } else {
        takeSources<I>(*Def);
      }
      return matchSources<I>();
    }
  }

  template <Op O> static bool isOperation(const MachineInstr &MI) {
    return O < FirstIntrinsicOp ? MI.getOpcode() == O : opOf(MI) == O;
  }

  template <int32_t Value> bool isLiteral(Register R) {
    const MachineRegisterInfo &MRI = self().Stage.MRI;
    const std::optional<uint64_t> Bits = constantOf(MRI, R);
    return Bits && *Bits == (Value < 0 ? Value & lowMask(bitsOf(MRI.getType(R))) : Value);
  }

  template <unsigned I> LLVM_ATTRIBUTE_ALWAYS_INLINE bool allHold() {
    if constexpr (I == P.Count)
      return true;
    else
      return number<I>() && allHold<P.after(I)>();
  }

  template <unsigned I> LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t number() {
    static_assert(P.isNumber(I), "a guard or an amount asks for what only the running code knows");
    if constexpr (At<I>.Is == Kind::Literal) {
      return At<I>.Value;
    } else if constexpr (At<I>.Is == Kind::Constant) {
      static_assert(Binder<I> != I, "the pattern lacks this constant");
      return Numbers[Binder<I>];
    } else if constexpr (P.isOperation(I, G_ICMP)) {
      return holds(number<In<I, 2>>(), number<I + 1>(), number<In<I, 1>>());
    } else if constexpr (At<I>.Is == Kind::Operation) {
      return workOut(At<I>.Code, number<I + 1>(), number<In<I, 1>>());
    } else {
      return meaning<I>();
    }
  }

private:
  template <unsigned I> LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t meaning() {
    constexpr Word W = Word(At<I>.Code);
    constexpr unsigned X = I + 1;
    auto &Stage = self().Stage;
    // clang-format off
    if constexpr (W == Word::And)                return number<X>() && number<In<I, 1>>();
    else if constexpr (W == Word::Or)            return number<X>() || number<In<I, 1>>();
    else if constexpr (W == Word::Signed)        return SignExtend64(number<X>(), bitsOf(typeOf<X>()));
    else if constexpr (W == Word::Popcount)      return popcount(number<X>());
    else if constexpr (W == Word::TrailingZeros) return countr_zero(number<X>());
    else if constexpr (W == Word::BitWidth)      return bit_width(number<X>());
    else if constexpr (W == Word::LowMask)       return lowMask(std::min<uint64_t>(number<X>(), 64));
    else if constexpr (W == Word::Swapped)       return CmpInst::getSwappedPredicate(predicate<X>());
    else if constexpr (W == Word::Inverse)       return CmpInst::getInversePredicate(predicate<X>());
    else if constexpr (W == Word::Unsigned)      return ICmpInst::getUnsignedPredicate(predicate<X>());
    else if constexpr (W == Word::IsBelow)       return real<X>() < real<In<I, 1>>();
    else if constexpr (W == Word::SizeOf)        return typeOf<X>().getScalarSizeInBits();
    else if constexpr (W == Word::SameType)      return typeOf<X>() == typeOf<In<I, 1>>();
    else if constexpr (W == Word::IsConstant)    return constantOf(Stage.MRI, registerOf<X>()).has_value();
    else if constexpr (W == Word::Equals)        return isLiteral<At<I>.Value>(registerOf<X>());
    else if constexpr (W == Word::Largest)       return Stage.Facts[registerOf<X>()].max();
    else if constexpr (W == Word::Ones)          return Stage.Facts[registerOf<X>()].One;
    else if constexpr (W == Word::SignedBits)    return Stage.Facts[registerOf<X>()].signedBits();
    else if constexpr (W == Word::HasFlag)       return self().template flags<Binder<X>>() & At<I>.Value;
    else if constexpr (W == Word::MemoryBits)    return bytesOf(memoryOf(*Defs[Binder<X>])) * 8;
    else if constexpr (W == Word::Has)           return Stage.G.has(Feature(At<I>.Value));
    else if constexpr (W == Word::WaveSize)      return Stage.G.waveSize();
    else if constexpr (W == Word::Ieee)          return Stage.Mode.IEEE;
    else if constexpr (W == Word::Dx10Clamp)     return Stage.Mode.DX10Clamp;
    else if constexpr (W == Word::Flushes)       return Stage.Mode.flushesSingle();
    else if constexpr (W == Word::NeverSignals)
      return isNeverSignalling(Stage.G, Stage.MRI, registerOf<X>(), bitsOf(typeOf<X>()));
    else if constexpr (W == Word::IsA)
      return (!At<I>.Value || defOf(Stage.MRI, registerOf<X>(), At<I>.Value)) &&
             self().template isPlaced<At<I>.Marks>(registerOf<X>());
    else if constexpr (W == Word::Hint)          return call<I, bool>();
    else                                         return self().template fact<I>();
    // clang-format on
  }

  template <unsigned I> LLT typeOf() { return self().template type<I>(); }
  template <unsigned I> Register registerOf() { return self().template value<I>(); }
  template <unsigned I> APFloat real() {
    const unsigned Bits = bitsOf(typeOf<I>());
    return {floatFormat(Bits), APInt(Bits, number<I>())};
  }

protected:
  template <unsigned I> CmpInst::Predicate predicate() { return CmpInst::Predicate(number<I>()); }

  /// Calls a hook with the stage and the registers of its sources.
  template <unsigned I, typename Result> Result call() {
    return withSources<I>([&]<unsigned... Which>(std::integer_sequence<unsigned, Which...>) {
      using Function = Result (*)(decltype(self().Stage), decltype(registerOf<In<I, Which>>())...);
      constexpr Function Call = static_cast<const HookTo<Function> *>(P.At[I].Function)->Call;
      return Call(self().Stage, registerOf<In<I, Which>>()...);
    });
  }
};

} // namespace wavesel::pattern

#endif
