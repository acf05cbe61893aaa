// The transfer functions of the known bits, as functions for z3 to read. This file is compiled to
// LLVM IR and never linked: known_bits.py answers the calls of what is only declared here.

#include "gisel/analysis/KnownTransfer.h"

using namespace wavesel;

// A node is an instruction: 0 is the one in question, and definitionOf numbers the others. The
// optimizer must not merge two calls, so that their arguments stay constants.
#define QUESTION extern "C" [[clang::nomerge]]
QUESTION uint64_t knownZero(unsigned Node, unsigned Source);
QUESTION uint64_t knownOne(unsigned Node, unsigned Source);
QUESTION uint8_t knownSignBits(unsigned Node, unsigned Source);
QUESTION uint8_t widthOf(unsigned Node, unsigned Source);
QUESTION uint64_t valueOf(unsigned Node, unsigned Source);
QUESTION bool isConstant(unsigned Node, unsigned Source);
QUESTION bool isScalar(unsigned Node, unsigned Source);
QUESTION bool isDefinedBy(unsigned Node, unsigned Source, Op Wanted);
QUESTION unsigned definitionOf(unsigned Node, unsigned Source, Op Wanted);
QUESTION bool sharesFirstSource(unsigned Node, unsigned Other);
QUESTION bool isFirstResult(unsigned Node);
QUESTION bool copiesWhole(unsigned Node);
QUESTION bool isWave32();
QUESTION bool enablesInactiveLanes();

extern "C" void giveFacts(uint64_t Zero, uint64_t One, uint8_t Size, uint8_t SignBits);
extern "C" void giveReadings(uint64_t Max, unsigned ActiveBits, unsigned SignedBits,
                             unsigned TrailingZeros, bool IsNonNegative, bool IsConstant);

namespace {

/// A constant's bits, a frame object's alignment and the value in memory count as source 0.
struct UnknownSite {
  unsigned Node = 0;

  Known source(unsigned I) const {
    return {knownZero(Node, I), knownOne(Node, I), widthOf(Node, I), knownSignBits(Node, I)};
  }
  unsigned sourceBits(unsigned I) const { return widthOf(Node, I); }
  bool isScalar(unsigned I) const { return ::isScalar(Node, I); }
  int64_t immediate(unsigned I) const { return int64_t(valueOf(Node, I)); }
  std::optional<uint64_t> constant(unsigned I) const {
    return isConstant(Node, I) ? std::optional(valueOf(Node, I)) : std::nullopt;
  }
  std::optional<UnknownSite> definition(unsigned I, Op Wanted) const {
    const UnknownSite Def{definitionOf(Node, I, Wanted)};
    return isDefinedBy(Node, I, Wanted) ? std::optional(Def) : std::nullopt;
  }
  bool sharesFirstSource(const UnknownSite &Other) const {
    return ::sharesFirstSource(Node, Other.Node);
  }
  bool isFirstResult() const { return ::isFirstResult(Node); }

  static unsigned lanes() { return isWave32() ? 32 : 64; }
  static bool enablesInactiveLanes() { return ::enablesInactiveLanes(); }

  uint64_t literal() const { return valueOf(Node, 0); }
  bool copiesWhole() const { return ::copiesWhole(Node); }
  uint64_t frameAlignment() const { return valueOf(Node, 0); }
  /// Any further input repeats the step that the third takes.
  static unsigned numIncoming() { return 3; }
  Known incoming(unsigned I) const { return source(I); }
  Known memory() const { return source(0); }
};

void give(Known K) { giveFacts(K.Zero, K.One, K.Size, K.SignBits); }

} // namespace

extern "C" void transferOf(Op O, unsigned Size) { give(known::transfer(UnknownSite(), O, Size)); }

extern "C" void onlyLowOf(unsigned Bits) { give(known::onlyLow(UnknownSite().source(0), Bits)); }

extern "C" void readingsOf() {
  const Known K = UnknownSite().source(0);
  giveReadings(K.max(), K.activeBits(), K.signedBits(), K.trailingZeros(), K.isNonNegative(),
               K.isConstant());
}
