// Runs LLVM's tools, to make code objects for the tests.

#ifndef WAVESEL_TEST_SIM_TOOLCHAIN_H
#define WAVESEL_TEST_SIM_TOOLCHAIN_H

#include "sim/Simulator.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileUtilities.h"

namespace wavesel::sim {

class TemporaryFile {
public:
  explicit TemporaryFile(llvm::StringRef Contents = "");

  llvm::StringRef path() const { return Path; }
  std::string read() const;

private:
  llvm::SmallString<64> Path;
  llvm::FileRemover Remover;
};

struct ToolResult {
  int ExitCode;
  /// Standard output and standard error together.
  std::string Output;
};

ToolResult runTool(llvm::ArrayRef<llvm::StringRef> Command);

std::string compileUnlinked(llvm::StringRef Source, llvm::StringRef Processor);

/// The bytes of the linked code object for some LLVM IR.
std::string compile(llvm::StringRef Source, llvm::StringRef Processor);

std::unique_ptr<Simulator> compileAndLoad(llvm::StringRef Source, llvm::StringRef Processor);

/// Loads the unlinked object for some shaders.
std::unique_ptr<Simulator> compileShaders(llvm::StringRef Source, llvm::StringRef Processor,
                                          llvm::StringRef Triple = "amdgcn-mesa-mesa3d",
                                          unsigned Lanes = 64);

} // namespace wavesel::sim

#endif
