// Runs a program with a time limit, and turns the way in which it fails into one line.

#ifndef WAVESEL_BENCH_RUN_PROCESS_H
#define WAVESEL_BENCH_RUN_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"

namespace wavesel::bench {

/// Replaces the file whole or not at all. "-" is the standard output.
llvm::Error writeWhole(llvm::StringRef Path, llvm::StringRef Text);

/// An empty file that lasts as long as this object, and does not outlive an interrupt.
class ScratchFile {
public:
  ScratchFile();
  ScratchFile(const ScratchFile &) = delete;
  ScratchFile &operator=(const ScratchFile &) = delete;
  ~ScratchFile();

  llvm::StringRef path() const { return Path; }
  std::string read() const;
  void write(llvm::StringRef Text) const;

private:
  llvm::SmallString<64> Path;
};

/// The standard output of \p Command, or the cause of its failure.
llvm::Expected<std::string> runProgram(llvm::ArrayRef<llvm::StringRef> Command, unsigned Seconds,
                                       int HighestGoodStatus = 0);

} // namespace wavesel::bench

#endif
