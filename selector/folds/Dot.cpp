// Dot products from sums of products of bytes, or of half words. Nothing saturates, so the terms
// may be taken in any order.

#include "selector/core/Rules.h"
#include "selector/folds/Bytes.h"

using namespace wavesel;

namespace {

/// A byte or half word of a register, extended to 32 bits.
struct Factor {
  Byte First;
  bool IsSigned = false;
};

struct Product {
  Register Value;
  unsigned Bytes; ///< Of each factor.
  Factor Factors[2];
};

unsigned dotOpcode(const Gpu &G, unsigned Bytes, bool FirstSigned, bool SecondSigned) {
  if (Bytes == 1 && (FirstSigned || SecondSigned) && G.has(HasDot8Insts))
    return V_DOT4_I32_IU8;
  constexpr Op Names[2][2] = {{AMDGCN(udot4), AMDGCN(sdot4)}, {AMDGCN(udot2), AMDGCN(sdot2)}};
  const Row *R = G.find(Names[Bytes - 1][FirstSigned], B32);
  return R && FirstSigned == SecondSigned ? R->Vector.Opcode : 0;
}

std::optional<Factor> matchFactor(Selector &S, Register R, unsigned Bytes) {
  const Known K = S.Facts[R];
  if (K.activeBits() > 8 * Bytes && K.signedBits() > 8 * Bytes)
    return std::nullopt;
  ByteTracer Tracer(S);
  const Byte First = Tracer.trace(R, 0), Last = Tracer.trace(R, Bytes - 1);
  if (!First.Word || Last.Word != First.Word || First.Index % Bytes ||
      Last.Index != First.Index + Bytes - 1)
    return std::nullopt;
  return Factor{First, K.activeBits() > 8 * Bytes};
}

std::optional<Product> matchProduct(Selector &S, Register R) {
  const MachineInstr *Def = defOf(S.MRI, R);
  const Op O = opOf(*Def);
  if ((O != G_MUL && O != AMDGCN(mul_u24) && O != AMDGCN(mul_i24)) || !S.matchOnly(R, O))
    return std::nullopt;
  for (unsigned Bytes : {1, 2})
    if (const std::optional<Factor> X = matchFactor(S, sourceAt(*Def, 0), Bytes))
      if (const std::optional<Factor> Y = matchFactor(S, sourceAt(*Def, 1), Bytes))
        if (O != AMDGCN(mul_u24) || (!X->IsSigned && !Y->IsSigned))
          return Product{R, Bytes, {*X, *Y}};
  return std::nullopt;
}

/// Products that take one factor each from different places of the anchor word.
struct Dot {
  unsigned Opcode = 0;
  Factor Anchor, Other;
  Byte
      Partners[4]; ///< The other factors' bytes, at the anchor's places; zeros where there is none.
  SmallVector<Register, 4> Members;

  bool isInPlace() const {
    return all_of(enumerate(Partners), [&](const auto &P) {
      return P.value().Word == Other.First.Word && P.value().Index == P.index();
    });
  }
  /// It replaces a multiply-add for each member, and most of their extractions.
  int gain() const { return Opcode ? (2 * int(Members.size())) - (isInPlace() ? 2 : 5) : 0; }
};

Dot gather(const Gpu &G, ArrayRef<Product> Products, unsigned AnchorSide) {
  const Product &Seed = Products[0];
  Dot D;
  D.Anchor = Seed.Factors[AnchorSide];
  D.Other = Seed.Factors[1 - AnchorSide];
  D.Opcode = dotOpcode(G, Seed.Bytes, D.Anchor.IsSigned, D.Other.IsSigned);
  // Factors from the seed's own pair of words come first; one more word can be permuted in.
  Register Second;
  for (const bool TakesSecond : {false, true})
    for (const Product &P : Products)
      for (unsigned Side : {AnchorSide, 1 - AnchorSide}) {
        const auto &[X, Y] = std::pair(P.Factors[Side], P.Factors[1 - Side]);
        const bool IsOwn = Y.First.Word == D.Other.First.Word;
        if (P.Bytes != Seed.Bytes || X.First.Word != D.Anchor.First.Word ||
            X.IsSigned != D.Anchor.IsSigned || Y.IsSigned != D.Other.IsSigned ||
            D.Partners[X.First.Index].Word || is_contained(D.Members, P.Value) ||
            !(IsOwn || (TakesSecond && (!Second || Second == Y.First.Word))))
          continue;
        Second = IsOwn ? Second : Y.First.Word;
        for (unsigned I = 0; I < P.Bytes; ++I)
          D.Partners[X.First.Index + I] = {Y.First.Word, uint8_t(Y.First.Index + I)};
        D.Members.push_back(P.Value);
      }
  return D;
}

/// A longer sum is cut here, and what is left over gets its own turn.
constexpr unsigned MostTerms = 128;

/// Spares most sums the walk over all their terms.
bool hasProductNearby(Selector &S, const MachineInstr &Sum, unsigned Levels) {
  return any_of(Sum.uses(), [&](const MachineOperand &Term) {
    const MachineInstr *Inner = S.matchOnly(Term.getReg(), G_ADD);
    return Inner ? Levels && hasProductNearby(S, *Inner, Levels - 1)
                 : matchProduct(S, Term.getReg()).has_value();
  });
}

bool dot(Selector &S, MachineInstr &MI) {
  if (!hasProductNearby(S, MI, 5))
    return false;
  SmallVector<Register, 16> Work{regAt(MI, 2), regAt(MI, 1)}, Rest;
  SmallVector<Product, 16> Products;
  for (unsigned Terms = 2; !Work.empty();) {
    const Register R = Work.pop_back_val();
    const MachineInstr *Sum = Terms < MostTerms && !S.isScalar(R) ? S.matchOnly(R, G_ADD) : nullptr;
    if (Sum) {
      Work.append({regAt(*Sum, 2), regAt(*Sum, 1)});
      ++Terms;
    } else if (const std::optional<Product> P = matchProduct(S, R)) {
      Products.push_back(*P);
    } else {
      Rest.push_back(R);
    }
  }

  SmallVector<Dot, 4> Dots;
  unsigned LeftOver = 0;
  while (!Products.empty()) {
    Dot Best = gather(S.G, Products, 0);
    if (Dot Swapped = gather(S.G, Products, 1); Swapped.gain() > Best.gain())
      Best = std::move(Swapped);
    if (Best.gain() <= 0) {
      Best.Members = {Rest.emplace_back(Products[0].Value)};
      ++LeftOver;
    } else {
      Dots.push_back(Best);
    }
    erase_if(Products, [&](const Product &P) { return is_contained(Best.Members, P.Value); });
  }
  // A product that is left over no longer joins its addition.
  if (Dots.empty() || LeftOver > 4 * Dots.size())
    return false;

  Source Total = Rest.empty() ? 0 : S.source(Rest[0]);
  for (size_t I = 1; I < Rest.size(); ++I)
    Total = S.make(S.G.find(G_ADD, B32)->Vector.Opcode, {S.source(Rest[I]), Total});
  for (const Dot &D : Dots) {
    const auto Gathered = D.isInPlace() ? std::nullopt : permutation(S, D.Partners);
    const Source Other =
        Gathered ? S.make(V_PERM_B32_e64, *Gathered) : S.source(D.Other.First.Word);
    // The mixed instruction takes a factor's sign as its negate bit.
    const unsigned Sign = D.Opcode == V_DOT4_I32_IU8 ? Neg : 0;
    const Source Srcs[] = {S.source(D.Anchor.First.Word).toggled(D.Anchor.IsSigned * Sign),
                           Other.toggled(D.Other.IsSigned * Sign), Total};
    Total = S.of(regAt(S.emit(D.Opcode, &D == &Dots.back() ? regAt(MI, 0) : Register(), Srcs), 0));
  }
  return true;
}

constexpr Rule Table[] = {{"dot", G_ADD, B32, Unit::Vector, dot, HasDot7Insts}};

} // namespace

ArrayRef<Rule> wavesel::dotFolds() { return Table; }
