// wavesel's version, which CMake reads from here too, and what each tool says for `--version`.

#ifndef WAVESEL_SUPPORT_VERSION_H
#define WAVESEL_SUPPORT_VERSION_H

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace wavesel {

constexpr const char *ProjectVersion = "0.1.0";

/// For a tool, before it parses its command line. LLVM's answer would name only LLVM.
inline void answerVersionFlag() {
  llvm::cl::SetVersionPrinter([](llvm::raw_ostream &OS) {
    OS << "wavesel " << ProjectVersion << ", built for LLVM " LLVM_VERSION_STRING "\n";
  });
}

} // namespace wavesel

#endif
