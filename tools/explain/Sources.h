// The text of the files that places point into.

#ifndef WAVESEL_TOOLS_EXPLAIN_SOURCES_H
#define WAVESEL_TOOLS_EXPLAIN_SOURCES_H

#include "wavesel/Explanation.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

namespace wavesel {

class Sources {
public:
  /// The input stands for its own name, and relative paths are also tried from its folder.
  explicit Sources(llvm::MemoryBufferRef Input);

  /// The lines of the file that holds \p At, without their endings; none if it cannot be read.
  llvm::ArrayRef<llvm::StringRef> linesOf(const Explanation::Place &At);

private:
  llvm::MemoryBufferRef Input;
  llvm::StringMap<llvm::SmallVector<llvm::StringRef, 0>> Files;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Buffers;
};

} // namespace wavesel

#endif
