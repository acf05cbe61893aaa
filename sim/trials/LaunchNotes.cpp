// Reads the launch notes of an IR file. Bitcode has none.

#include "sim/trials/LaunchNotes.h"

#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace wavesel::oracle {

Expected<LaunchNotes> LaunchNotes::read(StringRef Path) {
  constexpr std::pair<StringLiteral, uint32_t LaunchNotes::*> Keys[] = {
      {"; workgroup:", &LaunchNotes::GroupSize}, {"; lds:", &LaunchNotes::DynamicSharedSize}};
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createFileError(Path, File.getError());
  LaunchNotes Notes;
  for (line_iterator Line(**File); !Line.is_at_end() && Line->starts_with(";"); ++Line)
    for (auto [Key, Member] : Keys)
      if (StringRef Text = *Line;
          Text.consume_front(Key) && Text.trim().getAsInteger(10, Notes.*Member))
        return createStringError(Path + ":" + Twine(Line.line_number()) +
                                 ": expected a number after '" + Key + "'");
  return Notes;
}

} // namespace wavesel::oracle
