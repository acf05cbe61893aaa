// Look-ups in the generated tables of encodings.

#include "gisel/target/Encodings.h"

#include "gisel/target/Gpu.h"

using namespace wavesel;

namespace {

struct Sibling {
  uint16_t From, To;
  Feature Needs;
};

#include "gisel/EncodingTables.inc"

unsigned siblingIn(ArrayRef<Sibling> Table, const Gpu &G, unsigned Opcode) {
  const Sibling *Found = partition_point(Table, [&](const Sibling &S) { return S.From < Opcode; });
  return Found != Table.end() && Found->From == Opcode && G.has(Found->Needs) ? Found->To : 0;
}

} // namespace

bool wavesel::opcodeHas(unsigned Opcode, OpcodeFact Fact) {
  WAVESEL_ASSERT(Opcode < std::size(OpcodeFacts), "an opcode is one of the target's");
  return (OpcodeFacts[Opcode] >> unsigned(Fact)) & 1;
}

unsigned wavesel::shortFormOf(const Gpu &G, unsigned Opcode) {
  return siblingIn(ShortForms, G, Opcode);
}

unsigned wavesel::ldsFormOf(const Gpu &G, unsigned Opcode) {
  const unsigned Older = G.has(HasGfx9Insts) ? 0 : siblingIn(OlderLdsForms, G, Opcode);
  return Older ? Older : Opcode;
}
