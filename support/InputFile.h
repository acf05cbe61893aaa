// Reads a tool's input up to a limit, so that a huge file or an endless stream is refused.

#ifndef WAVESEL_SUPPORT_INPUTFILE_H
#define WAVESEL_SUPPORT_INPUTFILE_H

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

namespace wavesel {

using InputFile = llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>;

/// An error starts with \p Name.
inline InputFile readInputFile(llvm::sys::fs::file_t File, llvm::StringRef Name, size_t MaxMiB) {
  using namespace llvm;
  constexpr size_t Step = 64 << 10;
  SmallVector<char, 0> Bytes;
  for (size_t Size = 0; Size <= MaxMiB << 20;) {
    Bytes.resize_for_overwrite(Size + Step);
    Expected<size_t> Read = sys::fs::readNativeFile(File, MutableArrayRef(Bytes).drop_front(Size));
    if (!Read)
      return createFileError(Name, Read.takeError());
    Bytes.truncate(Size += *Read);
    if (!*Read)
      return std::make_unique<SmallVectorMemoryBuffer>(std::move(Bytes), Name);
  }
  return createFileError(
      Name, createStringError("the file is over the limit of " + Twine(MaxMiB) + " MiB"));
}

inline InputFile readInputFile(llvm::StringRef Path, size_t MaxMiB) {
  llvm::Expected<llvm::sys::fs::file_t> File = llvm::sys::fs::openNativeFileForRead(Path);
  if (!File)
    return llvm::createFileError(Path, File.takeError());
  const llvm::scope_exit Close([&] { std::ignore = llvm::sys::fs::closeFile(*File); });
  return readInputFile(*File, Path, MaxMiB);
}

} // namespace wavesel

#endif
