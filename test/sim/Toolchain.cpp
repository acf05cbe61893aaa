// Compiles with llc and links with lld, through temporary files.

#include "test/sim/Toolchain.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace wavesel::sim {

template <typename Result> static auto check(Result &&Value) {
  return ExitOnError("cannot prepare the test: ")(std::forward<Result>(Value));
}

TemporaryFile::TemporaryFile(StringRef Contents) {
  int Descriptor = -1;
  check(errorCodeToError(sys::fs::createTemporaryFile("wavesel-sim", "", Descriptor, Path)));
  Remover.setFile(Path);
  raw_fd_ostream(Descriptor, /*shouldClose=*/true) << Contents;
}

std::string TemporaryFile::read() const {
  return check(errorOrToExpected(MemoryBuffer::getFile(Path)))->getBuffer().str();
}

ToolResult runTool(ArrayRef<StringRef> Command) {
  TemporaryFile Output;
  int ExitCode = sys::ExecuteAndWait(Command.front(), Command, std::nullopt,
                                     {std::nullopt, Output.path(), Output.path()});
  return {ExitCode, Output.read()};
}

std::string compileUnlinked(StringRef Source, StringRef Processor) {
  TemporaryFile Input(Source), Relocatable;
  ToolResult Compiled = runTool({LLC_PATH, "-mtriple=amdgcn-amd-amdhsa", "-mcpu", Processor,
                                 "-filetype=obj", Input.path(), "-o", Relocatable.path()});
  EXPECT_EQ(Compiled.ExitCode, 0) << Compiled.Output;
  return Relocatable.read();
}

std::string compile(StringRef Source, StringRef Processor) {
  TemporaryFile Relocatable(compileUnlinked(Source, Processor)), Linked;
  ToolResult Link = runTool({LLD_PATH, "-shared", Relocatable.path(), "-o", Linked.path()});
  EXPECT_EQ(Link.ExitCode, 0) << Link.Output;
  return Linked.read();
}

std::unique_ptr<Simulator> compileAndLoad(StringRef Source, StringRef Processor) {
  return check(Simulator::load({compile(Source, Processor), Processor}));
}

std::unique_ptr<Simulator> compileShaders(StringRef Source, StringRef Processor, StringRef Triple,
                                          unsigned Lanes) {
  std::string Width = "-mattr=+wavefrontsize" + std::to_string(Lanes);
  TemporaryFile Input(Source), Object;
  ToolResult Compiled = runTool({LLC_PATH, "-mtriple", Triple, "-mcpu", Processor, Width,
                                 "-filetype=obj", Input.path(), "-o", Object.path()});
  EXPECT_EQ(Compiled.ExitCode, 0) << Compiled.Output;
  return check(Simulator::load({Object.read(), Processor}, Lanes));
}

} // namespace wavesel::sim
