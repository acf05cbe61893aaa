// A hash of what an instruction asked, which stands in for the answer of hardware that is not
// simulated.

#ifndef WAVESEL_SIM_ISA_DIGEST_H
#define WAVESEL_SIM_ISA_DIGEST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace wavesel::sim {

class Digest {
public:
  Digest &add(uint64_t Value) {
    for (uint64_t Part : {Value, uint64_t{1}}) {
      State = (State ^ Part) * 0x9e3779b97f4a7c15;
      State ^= State >> 32;
    }
    return *this;
  }
  Digest &add(llvm::ArrayRef<uint32_t> Words) {
    for (uint32_t Word : Words)
      add(Word);
    return *this;
  }
  Digest &addText(llvm::StringRef Text) {
    for (char Letter : Text)
      add(Letter);
    return add(Text.size());
  }

  Digest with(uint64_t Value) const { return Digest(*this).add(Value); }
  uint64_t bits() const { return State; }
  uint32_t word() const { return State >> 32; }

private:
  uint64_t State = 1;
};

} // namespace wavesel::sim

#endif
