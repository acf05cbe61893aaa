// Reads each source file once.

#include "tools/explain/Sources.h"

#include "driver/InputText.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace wavesel;

Sources::Sources(MemoryBufferRef Input) : Input(Input) {}

ArrayRef<StringRef> Sources::linesOf(const Explanation::Place &At) {
  SmallString<128> Path(At.File);
  if (sys::path::is_relative(Path))
    sys::path::append(Path = At.Directory, At.File);
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (!IsNew)
    return Entry->second;

  StringRef Text = Input.getBuffer();
  if (Path != Input.getBufferIdentifier()) {
    if (!sys::fs::exists(Path))
      sys::path::append(Path = sys::path::parent_path(Input.getBufferIdentifier()), At.File);
    // Debug info can name a pipe or a device, which would never end.
    if (!sys::fs::is_regular_file(Path))
      return {};
    ErrorOr<std::unique_ptr<MemoryBuffer>> Read = MemoryBuffer::getFile(Path);
    if (!Read)
      return {};
    Text = Buffers.emplace_back(std::move(*Read))->getBuffer();
  }
  Text.consume_front("\xef\xbb\xbf");
  Text.split(Entry->second, lineEndOf(Text));
  for (StringRef &Line : Entry->second)
    Line.consume_back("\r");
  return Entry->second;
}
