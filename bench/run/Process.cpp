// Collects a program's output through temporary files, and finds the cause in its complaints.

#include "bench/run/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace llvm;

namespace wavesel::bench {

template <typename Result> static auto orExit(Result &&Value) {
  return ExitOnError("wavesel-bench: error: cannot use a temporary file: ")(
      std::forward<Result>(Value));
}

Error writeWhole(StringRef Path, StringRef Text) {
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Text;
    OS.flush();
    // A full disk must be noticed before the temporary file takes the other's place.
    auto &File = static_cast<raw_fd_ostream &>(OS);
    std::error_code Code = File.error();
    File.clear_error();
    return Code ? createFileError(Path, Code) : Error::success();
  });
}

ScratchFile::ScratchFile() {
  orExit(errorCodeToError(sys::fs::createTemporaryFile("wavesel-bench", "", Path)));
  sys::RemoveFileOnSignal(Path);
}

ScratchFile::~ScratchFile() {
  std::ignore = sys::fs::remove(Path);
  sys::DontRemoveFileOnSignal(Path);
}

std::string ScratchFile::read() const {
  return orExit(errorOrToExpected(MemoryBuffer::getFile(Path)))->getBuffer().str();
}

void ScratchFile::write(StringRef Text) const { orExit(writeWhole(Path, Text)); }

/// The first error message; failing that \p Ending, with the pass that a crash report names.
static std::string findCause(StringRef Complaints, const std::string &Ending) {
  for (StringRef Line : split(Complaints, '\n'))
    if (Line.contains_insensitive("error:"))
      return Line.str();
  StringRef Pass = Complaints.rsplit("Running pass ").second.split('\n').first;
  return Pass.empty() ? Ending : Ending + " in pass " + Pass.str();
}

Expected<std::string> runProgram(ArrayRef<StringRef> Command, unsigned Seconds,
                                 int HighestGoodStatus) {
  ScratchFile Output, Complaints;
  std::string Ending;
  int Status = sys::ExecuteAndWait(Command.front(), Command, std::nullopt,
                                   {"", Output.path(), Complaints.path()}, Seconds,
                                   /*MemoryLimit=*/0, &Ending);
  if (Status >= 0 && Status <= HighestGoodStatus)
    return Output.read();
  if (StringRef(Ending).contains("timed out"))
    return createStringError("no answer in " + Twine(Seconds) + " s");
  return createStringError(
      findCause(Complaints.read(), Ending.empty() ? "exit status " + itostr(Status) : Ending));
}

} // namespace wavesel::bench
