// Two halves of a word that are computed alike are computed at once, by packed instructions. Bytes
// take the same way, as two such pairs.

#include "selector/core/Rules.h"
#include "selector/folds/Bytes.h"

using namespace wavesel;

namespace {

/// Two words, whose low halves are wanted side by side.
using Lanes = std::array<Register, 2>;
using Definitions = std::array<MachineInstr *, 2>;

Lanes sourcesAt(Definitions Defs, unsigned I) {
  return {sourceAt(*Defs[0], I), sourceAt(*Defs[1], I)};
}

class Pairing {
  static constexpr unsigned Deepest = 8;

  /// What holds a pair, and how many instructions that saves.
  struct Pair {
    Source Ready;
    int Made = -1; ///< Or the step that makes it.
    int Gain = 0;
  };
  struct Step {
    unsigned Opcode;
    SmallVector<Pair, 3> Srcs;
    bool Saturates = false;
    Lanes Loads = {};
    Source Result = {};
  };
  Selector &S;
  SmallVector<Step, 8> Steps;

  Pair plan(unsigned Opcode, ArrayRef<Pair> Srcs, int Replaced) {
    int Gain = Replaced - 1;
    for (const Pair &Src : Srcs)
      Gain += Src.Gain;
    Steps.push_back({Opcode, SmallVector<Pair, 3>(Srcs)});
    return {{}, int(Steps.size()) - 1, Gain};
  }
  static Pair both(uint32_t Half) { return {Half * 0x10001}; }
  /// \p P for a second user.
  static Pair again(const Pair &P) { return {P.Ready, P.Made}; }

  std::optional<Definitions> match(Lanes L, Op O) {
    const Definitions Defs{S.matchOnly(L[0], O), S.matchOnly(L[1], O)};
    return Defs[0] && Defs[1] && !S.isScalar(L[0]) && !S.isScalar(L[1]) ? std::optional(Defs)
                                                                        : std::nullopt;
  }
  bool are(Lanes L, uint64_t Value) const {
    return S.valueOf(L[0]) == Value && S.valueOf(L[1]) == Value;
  }
  bool fit(Lanes L, bool Signed) { return fitsHalf(S, L[0], Signed) && fitsHalf(S, L[1], Signed); }
  uint64_t largest(Lanes L) { return S.Facts[L[0]].max() | S.Facts[L[1]].max(); }

  /// The second load fills the other half of the first one's register.
  std::optional<Pair> loaded(Lanes L) {
    if (!match(L, G_ZEXTLOAD) || !halfLoad(S, L[1], L[0]))
      return std::nullopt;
    const Pair P = plan(G_AMDGPU_LOAD_D16_HI, {}, 1);
    Steps.back().Loads = L;
    return P;
  }

  /// Takes the halves from where they are.
  Pair gathered(Lanes L, unsigned Bits) {
    ByteTracer Tracer(S);
    Byte Bytes[4];
    int Extracted = 0;
    bool AreSignedBytes = Bits > 8;
    for (size_t I = 0; I < 2; ++I) {
      const Byte Low = Bytes[2 * I] = Tracer.trace(L[I], 0);
      const bool HasNeighbour = Low.Word && Low.Index % 2 == 0;
      const Byte High = Bytes[(2 * I) + 1] = Bits > 8       ? Tracer.trace(L[I], 1)
                                             : HasNeighbour ? Byte{Low.Word, uint8_t(Low.Index + 1)}
                                                            : Byte();
      AreSignedBytes &= High.Word == L[I] && Low.Word != L[I] && S.Facts[L[I]].signedBits() <= 8;
      Extracted += Low.Word && Low.Word != L[I];
    }
    // Many users extract for free with SDWA, and an extraction may be shared.
    const int Saved = S.G.has(HasSdwa) ? Extracted / 2 : (Extracted + 1) / 2;
    if (AreSignedBytes) {
      Bytes[1] = std::exchange(Bytes[0], {Bytes[0].Word, 0});
      Bytes[3] = std::exchange(Bytes[2], {Bytes[2].Word, 2});
    }
    const auto Srcs = permutation(S, Bytes);
    if (!Srcs)
      return plan(V_PERM_B32_e64, {{S.source(L[1])}, {S.source(L[0])}, {0x05040100}}, 0);
    const auto [High, Low, Order] = *Srcs;
    const Pair Moved = Order.is(0x03020100)   ? Pair{Low, -1, Saved}
                       : Order.is(0x0c020c00) ? plan(V_AND_B32_e64, {both(0xff), {Low}}, Saved)
                       : Order.is(0x0c030c01)
                           ? plan(V_PK_LSHRREV_B16, {both(8), {Low}}, Saved)
                           : plan(V_PERM_B32_e64, {{High}, {Low}, {Order}}, Saved);
    return AreSignedBytes ? plan(V_PK_ASHRREV_I16, {both(8), Moved}, 1) : Moved;
  }

  /// Half of a sum that needs 17 bits: the bits that the terms share, and half of the others.
  std::optional<Pair> average(Lanes Sums, unsigned Depth) {
    const auto Outer = match(Sums, G_ADD);
    if (!Outer)
      return std::nullopt;
    Lanes X = sourcesAt(*Outer, 0), Y = sourcesAt(*Outer, 1);
    if (match(Y, G_ADD))
      std::swap(X, Y);
    const auto Inner = match(X, G_ADD);
    const bool RoundsUp = Inner && (are(Y, 1) || are(sourcesAt(*Inner, 1), 1));
    if (RoundsUp) {
      X = sourcesAt(*Inner, 0);
      Y = are(Y, 1) ? sourcesAt(*Inner, 1) : Y;
    }
    const bool Signed = !fit(X, false) || !fit(Y, false);
    if (!fit(X, Signed) || !fit(Y, Signed))
      return std::nullopt;
    const Pair A = pair(X, 16, Depth), B = pair(Y, 16, Depth);
    const Pair Shared = plan(RoundsUp ? V_OR_B32_e64 : V_AND_B32_e64, {A, B}, 2);
    const Pair Others = plan(V_XOR_B32_e64, {again(A), again(B)}, 0);
    const Pair Half = plan(Signed ? V_PK_ASHRREV_I16 : V_PK_LSHRREV_B16, {both(1), Others}, 2);
    return plan(RoundsUp ? V_PK_SUB_I16 : V_PK_ADD_U16, {Shared, Half}, 1);
  }

  std::optional<Pair> shifted(Op O, Lanes X, Lanes By, unsigned Bits, unsigned Depth) {
    const uint64_t Most = largest(By);
    if (Most >= 16)
      return std::nullopt;
    const unsigned Needed = O == G_SHL ? Bits : Bits + Most;
    if (Needed > 16 && !fit(X, O == G_ASHR))
      return are(By, 1) ? average(X, Depth) : std::nullopt;
    const Pair Value = pair(X, std::min(Needed, 16U), Depth);
    return plan(S.G.find(O, V2B16)->Vector.Opcode, {pair(By, 4, Depth), Value}, 2);
  }

  /// `x | y << 8`, where x is a byte.
  std::optional<Pair> joinedBytes(Lanes X, Lanes Y, unsigned Depth) {
    const auto Shifts = match(Y, G_SHL);
    if (!Shifts || !are(sourcesAt(*Shifts, 1), 8) || largest(X) > 0xff)
      return std::nullopt;
    const Pair Low = pair(X, 8, Depth), High = pair(sourcesAt(*Shifts, 0), 8, Depth);
    return plan(V_PERM_B32_e64, {High, Low, {0x06020400}}, 2);
  }

  /// The legalizer has used a packed instruction for each half.
  std::optional<Pair> saturated(Lanes Wide, unsigned Depth) {
    const Op O = opOf(*defOf(S.MRI, Wide[0]));
    const Row *R = S.G.find(O, V2B16);
    const auto Defs = R && (R->Traits & Saturates) ? match(Wide, O) : std::nullopt;
    if (!Defs)
      return std::nullopt;
    SmallVector<Pair, 2> Srcs;
    for (unsigned I : {0, 1}) {
      Lanes Words = sourcesAt(*Defs, I);
      bool AreOnlyUses = true;
      for (Register &Word : Words) {
        const MachineInstr *Cast = S.match(Word, G_BITCAST);
        if (!Cast)
          return std::nullopt;
        AreOnlyUses &= S.MRI.hasOneNonDBGUse(Word);
        Word = regAt(*Cast, 1);
      }
      Srcs.push_back(AreOnlyUses ? pair(Words, 16, Depth) : gathered(Words, 16));
    }
    const Pair P = plan(R->Vector.Opcode, Srcs, 2);
    Steps.back().Saturates = true;
    return P;
  }

  /// Under the exponent of 1024 a byte is a half's last bits. A signed one is first raised by 128.
  std::optional<Pair> convertedBytes(Lanes Halves) {
    const auto Narrowed = S.G.has(HasRealTrue16) ? std::nullopt : match(Halves, G_FPTRUNC);
    if (!Narrowed || S.MF.getFunction().hasFnAttribute(Attribute::StrictFP))
      return std::nullopt;
    const Lanes Singles = sourcesAt(*Narrowed, 0);
    const auto Signed = match(Singles, G_SITOFP),
               Converted = Signed ? Signed : match(Singles, G_UITOFP);
    if (!Converted)
      return std::nullopt;
    const Lanes X = sourcesAt(*Converted, 0);
    const bool AreSigned = largest(X) > 0xff;
    if (AreSigned && (!Signed || S.Facts[X[0]].signedBits() > 8 || S.Facts[X[1]].signedBits() > 8))
      return std::nullopt;
    ByteTracer Tracer(S);
    const Byte Lo = Tracer.trace(X[0], 0), Hi = Tracer.trace(X[1], 0);
    if (!Lo.Word || !Hi.Word)
      return std::nullopt;
    constexpr uint32_t Exponent = 0x6400, Raised = 0x80, Sign = 0x8000;
    const uint32_t Bias = AreSigned ? Exponent | Raised : Exponent;
    Pair Biased{S.source(Lo.Word)};
    if (Lo.Word == Hi.Word) {
      // The other pair of the word shares the first step.
      if (AreSigned)
        Biased = plan(V_XOR_B32_e64, {both(Raised * 0x101), Biased}, 1);
      Biased =
          plan(V_PERM_B32_e64, {both(0x6464), Biased, {0x04000400 | Hi.Index << 16 | Lo.Index}}, 2);
    } else {
      const Source Order = 0x0c040c00 + (Hi.Index << 16) + Lo.Index;
      Biased = plan(V_PERM_B32_e64, {{S.source(Hi.Word)}, Biased, {Order}}, 2);
      Biased = plan(V_XOR_B32_e64, {both(Bias), Biased}, 1);
    }
    return plan(V_PK_ADD_F16, {Biased, both(Sign | Bias)}, 2);
  }

  std::optional<Pair> computed(Lanes L, unsigned Bits, unsigned Depth) {
    const Op O = opOf(*defOf(S.MRI, L[0]));
    if (O == G_ZEXTLOAD)
      return loaded(L);
    const auto Defs = Depth++ < Deepest ? match(L, O) : std::nullopt;
    if (!Defs)
      return std::nullopt;
    auto In = [&](unsigned I) { return sourcesAt(*Defs, I); };
    auto Binary = [&](Op As, Width Size, unsigned Read) {
      const Pair X = pair(In(0), Read, Depth);
      return plan(S.G.find(As, Size)->Vector.Opcode, {X, pair(In(1), Read, Depth)}, 2);
    };
    switch (O) {
    case G_ADD:
    case G_SUB:
    case G_MUL:
      return Binary(O, V2B16, Bits);
    case AMDGCN(mul_u24):
    case AMDGCN(mul_i24):
      return Binary(G_MUL, V2B16, Bits);
    case G_OR:
      if (const auto Joined = joinedBytes(In(0), In(1), Depth))
        return Joined;
      [[fallthrough]];
    case G_AND:
    case G_XOR:
      return Binary(O, B32, Bits);
    case G_SMIN:
    case G_SMAX:
    case G_UMIN:
    case G_UMAX: {
      const bool Signed = O == G_SMIN || O == G_SMAX;
      if (fit(In(0), Signed) && fit(In(1), Signed))
        return Binary(O, V2B16, 16);
      return std::nullopt;
    }
    case G_ABS: {
      if (!fit(In(0), true))
        return std::nullopt;
      const Pair X = pair(In(0), 16, Depth);
      return plan(V_PK_MAX_I16, {plan(V_PK_SUB_I16, {both(0), X}, 2), again(X)}, 2);
    }
    case G_SHL:
    case G_LSHR:
    case G_ASHR:
      return shifted(O, In(0), In(1), Bits, Depth);
    case G_ANYEXT:
      return convertedBytes(In(0));
    case G_BITCAST:
      return saturated(In(0), Depth);
    default:
      return std::nullopt;
    }
  }

  /// The cheapest way to the low \p Bits of each lane. Whatever lies between the root and \p L has
  /// no other user.
  Pair pair(Lanes L, unsigned Bits, unsigned Depth) {
    if (const auto Lo = S.valueOf(L[0]), Hi = S.valueOf(L[1]); Lo && Hi)
      return {int32_t(*Hi << 16 | (*Lo & 0xffff))};
    for (Register &R : L)
      if (const Register Inner = S.unextended(R, Bits);
          Inner != R && S.MRI.hasOneNonDBGUse(R) && regAt(*defOf(S.MRI, R), 1) == Inner)
        R = Inner;
    const Pair Gathered = gathered(L, Bits);
    const std::optional<Pair> Computed = computed(L, Bits, Depth);
    return Computed && Computed->Gain > Gathered.Gain ? *Computed : Gathered;
  }

  Source emit(const Pair &P, bool IsPacked) {
    if (P.Made < 0) {
      Source Ready = P.Ready;
      // An inline constant is one half wide, so both lanes read the low half.
      if (const auto Half = int16_t(Ready.Value);
          IsPacked && Ready.isConstant() && Half == int16_t(Ready.Value >> 16))
        Ready = Source(Half >= -16 ? int32_t(Half) : uint16_t(Half)).toggled(HighFromHigh);
      return Ready;
    }
    Step &Next = Steps[P.Made];
    if (Next.Result.isRegister())
      return Next.Result;
    if (const auto [Lo, Hi] = Next.Loads; Lo)
      return Next.Result = loadIntoHalf(S, *defOf(S.MRI, Hi), Lo, /*High=*/true);
    SmallVector<Source, 3> Srcs;
    for (const Pair &Src : Next.Srcs)
      Srcs.push_back(emit(Src, S.Forms[Next.Opcode].IsPacked));
    // Only the first source of the short encoding can be a constant.
    if (!S.Forms[Next.Opcode].IsPacked && Srcs.size() == 2 && !Srcs[1].isVector())
      std::swap(Srcs[0], Srcs[1]);
    return Next.Result = S.make(Next.Opcode, Srcs, int64_t(Next.Saturates));
  }

public:
  explicit Pairing(Selector &S) : S(S) {}

  bool run(MachineInstr &Pack) {
    const Lanes L{regAt(Pack, 1), regAt(Pack, 2)};
    const std::optional<Pair> P = computed(L, 16, 0);
    if (!P || P->Gain <= gathered(L, 16).Gain)
      return false;
    S.copy(regAt(Pack, 0), emit(*P, false));
    return true;
  }
};

bool pairedHalves(Selector &S, MachineInstr &MI) { return Pairing(S).run(MI); }

constexpr Rule Table[] = {
    {"paired-halves", G_BUILD_VECTOR_TRUNC, V2B16, Unit::Vector, pairedHalves, HasVop3p},
};

} // namespace

ArrayRef<Rule> wavesel::packingFolds() { return Table; }
