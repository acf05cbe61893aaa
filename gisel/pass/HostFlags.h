// The options of LLVM's own that steer selection, and so wavesel too.

#ifndef WAVESEL_GISEL_PASS_HOSTFLAGS_H
#define WAVESEL_GISEL_PASS_HOSTFLAGS_H

#include "llvm/Support/CommandLine.h"

namespace wavesel {

/// The value of the option, if it is given.
template <typename Value> std::optional<Value> hostFlag(llvm::StringRef Name) {
  const auto *Flag =
      static_cast<const llvm::cl::opt<Value> *>(llvm::cl::getRegisteredOptions().lookup(Name));
  return Flag && Flag->getNumOccurrences() ? std::optional<Value>(*Flag) : std::nullopt;
}

} // namespace wavesel

#endif
