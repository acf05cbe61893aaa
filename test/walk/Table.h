// The manual's table of support.

#ifndef WAVESEL_TEST_WALK_TABLE_H
#define WAVESEL_TEST_WALK_TABLE_H

#include "test/walk/Signatures.h"

#include <map>
#include <set>

namespace wavesel::walk {

class SupportTable {
public:
  /// The GPUs must come one after the other.
  void add(const Signature &Callee, llvm::StringRef Gpu, bool Compiles);
  void print(llvm::raw_ostream &OS) const;

private:
  std::vector<std::string> Gpus;
  /// The indices of the GPUs on which each intrinsic compiles; the target's come first.
  std::map<std::string, std::set<size_t>> ByName[2];
};

} // namespace wavesel::walk

#endif
