// The report as one page. page/ holds its parts, and the build joins them around the data.

#include "tools/explain/Report.h"

#include "llvm/Support/FileOutputBuffer.h"

using namespace llvm;
using namespace wavesel;

constexpr StringLiteral Template =
#include "tools/explain/Page.inc"
    ;

Error wavesel::writeHtml(const Report &R, Sources &Files, StringRef Path) {
  std::string Data;
  raw_string_ostream OS(Data);
  writeJsonWithSources(R, Files, OS);

  const auto [Head, Tail] = Template.split("@DATA@");
  std::string Page = Head.str();
  // Only this character can end a script element, and JSON has it only in strings.
  for (const char C : Data)
    C == '<' ? Page += "\\u003c" : Page += C;
  Page += Tail;

  // The file appears under its name only once it is complete.
  Expected<std::unique_ptr<FileOutputBuffer>> File = FileOutputBuffer::create(Path, Page.size());
  if (!File)
    return createFileError(Path, File.takeError());
  copy(Page, (*File)->getBufferStart());
  if (Error E = (*File)->commit())
    return createFileError(Path, std::move(E));
  return Error::success();
}
