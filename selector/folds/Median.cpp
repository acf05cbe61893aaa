// The median of three from minima and maxima, and the clamp modifier.

#include "gisel/analysis/Nans.h"
#include "selector/core/Rules.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace wavesel;

namespace {

struct Ordering {
  uint16_t Min, Max;
  Width Type;
  uint16_t Median;
};

// clang-format off
constexpr Ordering Orderings[] = {
  {G_SMIN,         G_SMAX,         B32, V_MED3_I32_e64},
  {G_UMIN,         G_UMAX,         B32, V_MED3_U32_e64},
  {G_FMINNUM_IEEE, G_FMAXNUM_IEEE, B16, V_MED3_F16_e64},
  {G_FMINNUM_IEEE, G_FMAXNUM_IEEE, B32, V_MED3_F32_e64},
  {G_FMINNUM_IEEE, G_FMAXNUM_IEEE, B64, 0},
  {G_FMINNUM_IEEE, G_FMAXNUM_IEEE, V2B16, 0},
};
// clang-format on

/// An instruction that is a minimum or a maximum.
struct Extreme {
  Selector &S;
  MachineInstr &MI;
  Register Result = regAt(MI, 0);
  const Ordering &O = *find_if(Orderings, [&](const Ordering &Row) {
    return (Row.Min == MI.getOpcode() || Row.Max == MI.getOpcode()) &&
           Row.Type == widthOf(S.MRI.getType(Result));
  });
  bool IsMin = MI.getOpcode() == O.Min, IsFloat = O.Min == G_FMINNUM_IEEE;
  Op Opposite = IsMin ? O.Max : O.Min;

  Source get(Register R) const { return IsFloat ? S.floatSource(R) : S.source(R); }
  /// Where only 16 bits are wanted, the sources need not be extended.
  bool emitHalfMedian(ArrayRef<Register> Values) const {
    const bool Signed = O.Min == G_SMIN;
    if (IsFloat || S.wanted(Result) > 16 || !S.G.has(HasGfx9Insts) ||
        !all_of(Values, [&](Register R) { return fitsHalf(S, R, Signed); }) ||
        all_of(Values, [&](Register R) { return S.unextended(R, 16) == R; }))
      return false;
    const unsigned Opcode = S.G.halfForm(Signed ? V_MED3_I16_e64 : V_MED3_U16_e64);
    const auto Srcs = map_to_vector<3>(Values, [&](Register R) { return halfOf(S, R); });
    if (S.G.has(HasRealTrue16))
      packHalves(S, Result, S.make(Opcode, Srcs), Source::undefined());
    else
      S.emit(Opcode, Result, Srcs);
    return true;
  }
  /// A scalar constant costs a move that the pair of instructions might not need.
  bool emitMedian(Sources Srcs) const {
    const unsigned Opcode = O.Type == B16 ? S.G.halfForm(O.Median) : O.Median;
    if (!Opcode || (O.Type == B16 && !S.G.has(HasGfx9Insts)) ||
        (IsFloat && !S.fitsConstantBus(Opcode, Srcs)))
      return false;
    S.emit(Opcode, Result, Srcs);
    return true;
  }
};

bool hasNoNans(const MachineInstr &MI) { return MI.getFlag(MachineInstr::FmNoNans); }

/// A constant, or the one that both halves of a packed pair hold.
std::optional<uint64_t> boundOf(Selector &S, Register R) {
  const MachineInstr *Cast = S.MRI.getType(R) == V2S16 ? S.match(R, G_BITCAST) : nullptr;
  if (!Cast)
    return S.valueOf(R);
  const std::optional<uint64_t> Pair = S.valueOf(regAt(*Cast, 1));
  return Pair && *Pair >> 16 == (*Pair & 0xffff) ? std::optional(*Pair >> 16) : std::nullopt;
}

std::optional<APFloat> floatOf(Selector &S, Register R) {
  const std::optional<uint64_t> Bits = boundOf(S, R);
  if (!Bits)
    return std::nullopt;
  const unsigned Size = S.MRI.getType(R).getScalarSizeInBits();
  return APFloat(floatFormat(Size), APInt(Size, *Bits));
}

bool areZeroAndOne(Selector &S, Register Low, Register High) {
  const std::optional<APFloat> One = floatOf(S, High);
  return boundOf(S, Low) == 0U && One && One->isExactlyValue(1);
}

/// LLVM later moves the clamp bit of this maximum onto the instruction that made its source.
bool emitClamp(Selector &S, Register Result, Register X) {
  // It cannot if a literal keeps that one in the short encoding.
  if (const MachineInstr *Product = S.MRI.getType(X) == S32 ? S.matchOnly(X, G_FMUL) : nullptr;
      Product && !S.G.has(HasVop3Literal) && !S.isScalar(X) &&
      (S.valueOf(regAt(*Product, 1)) || S.valueOf(regAt(*Product, 2)))) {
    S.emit(V_MUL_F32_e64, Result,
           {S.floatSource(regAt(*Product, 1)), S.floatSource(regAt(*Product, 2))}, 1);
    return true;
  }
  const Source From = S.MRI.getType(X).isVector() ? S.packedSource(X) : S.floatSource(X);
  S.emit(S.G.find(G_FMAXNUM_IEEE, widthOf(S.MRI.getType(Result)))->Vector.Opcode, Result,
         {From, From}, 1);
  return true;
}

/// The median of a NaN, 0 and 1 is 0, as is a DX10 clamp of it. In IEEE mode a signalling NaN
/// makes the median 1 or a NaN.
bool clampByMedian(Selector &S, MachineInstr &MI) {
  for (unsigned I = 0; I < 3; ++I) {
    const Register X = sourceAt(MI, I), A = sourceAt(MI, (I + 1) % 3),
                   B = sourceAt(MI, (I + 2) % 3);
    if (!areZeroAndOne(S, A, B) && !areZeroAndOne(S, B, A))
      continue;
    if (hasNoNans(MI) ||
        (S.Mode.DX10Clamp && (!S.Mode.IEEE || isNeverSignalling(S.G, S.MRI, X, S.sizeOf(X)))))
      return emitClamp(S, regAt(MI, 0), X);
  }
  return false;
}

/// `min(max(x, low), high)` or the other way round, with constant bounds in order. The legalizer
/// has quieted x. A NaN gives `low`, as in the median, only if the maximum comes first.
bool bounded(Selector &S, MachineInstr &MI) {
  const Extreme E{S, MI};
  const MachineInstr *Inner = S.matchOnly(regAt(MI, 1), E.Opposite);
  if (!Inner)
    return false;
  const Register X = regAt(*Inner, 1), Low = regAt(E.IsMin ? *Inner : MI, 2),
                 High = regAt(E.IsMin ? MI : *Inner, 2);
  const std::optional<uint64_t> L = boundOf(S, Low), H = boundOf(S, High);
  if (!L || !H)
    return false;
  if (!E.IsFloat) {
    if (E.O.Min == G_SMIN ? int32_t(*L) > int32_t(*H) : *L > *H)
      return false;
  } else if (!(floatOf(S, Low) < floatOf(S, High)) || !(E.IsMin || hasNoNans(*Inner))) {
    return false;
  } else if ((S.Mode.DX10Clamp || hasNoNans(*Inner)) && areZeroAndOne(S, Low, High)) {
    return emitClamp(S, E.Result, X);
  }
  return E.emitHalfMedian({X, Low, High}) ||
         E.emitMedian({E.get(X), S.source(Low), S.source(High)});
}

/// `max(min(a, b), min(max(a, b), c))`, and its mirror image.
bool median(Selector &S, MachineInstr &MI) {
  const Extreme E{S, MI};
  for (unsigned Side : {1, 2}) {
    const MachineInstr *Pair = S.match(regAt(MI, Side), E.Opposite),
                       *Rest = Pair ? S.matchOnly(regAt(MI, 3 - Side), E.Opposite) : nullptr;
    for (unsigned At = 1; Rest && At <= 2; ++At) {
      const MachineInstr *Twin = S.match(regAt(*Rest, At), MI.getOpcode());
      const Register A = regAt(*Pair, 1), B = regAt(*Pair, 2);
      if (Twin && otherThan(*Twin, A) == B &&
          (!E.IsFloat || (hasNoNans(*Rest) && (hasNoNans(*Pair) || hasNoNans(*Twin)))))
        return E.emitHalfMedian({A, B, regAt(*Rest, 3 - At)}) ||
               E.emitMedian({E.get(A), E.get(B), E.get(regAt(*Rest, 3 - At))});
    }
  }
  return false;
}

// clang-format off
constexpr Rule Table[] = {
  {"clamp-by-median", AMDGCN(fmed3),  Any, Unit::Vector, clampByMedian},
  {"bounded",         G_SMIN,         B32, Unit::Vector, bounded},
  {"bounded",         G_SMAX,         B32, Unit::Vector, bounded},
  {"bounded",         G_UMIN,         B32, Unit::Vector, bounded},
  {"bounded",         G_UMAX,         B32, Unit::Vector, bounded},
  {"float-bounded",   G_FMINNUM_IEEE, Any, Unit::Vector, bounded},
  {"float-bounded",   G_FMAXNUM_IEEE, Any, Unit::Vector, bounded},
  {"median",          G_SMIN,         B32, Unit::Vector, median},
  {"median",          G_SMAX,         B32, Unit::Vector, median},
  {"median",          G_UMIN,         B32, Unit::Vector, median},
  {"median",          G_UMAX,         B32, Unit::Vector, median},
  {"float-median",    G_FMINNUM_IEEE, Any, Unit::Vector, median},
  {"float-median",    G_FMAXNUM_IEEE, Any, Unit::Vector, median},
};
// clang-format on

} // namespace

ArrayRef<Rule> wavesel::medianFolds() { return Table; }
