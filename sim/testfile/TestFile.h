// Reads kernel tests in the format of piglit's OpenCL program tester.

#ifndef WAVESEL_SIM_TESTFILE_TESTFILE_H
#define WAVESEL_SIM_TESTFILE_TESTFILE_H

#include "sim/Launch.h"
#include "sim/testfile/Values.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <map>
#include <vector>

namespace wavesel::sim {

/// One arg_in or arg_out line.
struct TestArgument {
  unsigned Line = 0;
  ValueType Type;
  bool IsBuffer = false;
  bool IsNull = false;
  size_t Length = 1;
  /// Repeated until they fill the buffer. None for NULL and for random contents.
  std::vector<uint64_t> Values;
  Tolerance Allowed;

  size_t size() const { return Length * Type.size(); }
  size_t components() const { return Length * Type.Components; }
};

struct KernelTest {
  unsigned Line = 0;
  std::string Name;
  std::string KernelName;
  std::optional<unsigned> Dimensions;
  Extent GridSize{1, 1, 1};
  std::optional<Extent> GroupSize;
  Extent GridOffset{};
  /// The file's format has no key for this.
  uint32_t DynamicSharedSize = 0;
  /// By the index of the kernel's parameter.
  std::map<unsigned, TestArgument> Inputs, Outputs;
};

/// An error names the file and the line. A file with no test is an error.
llvm::Expected<std::vector<KernelTest>> parseTests(llvm::MemoryBufferRef File);
llvm::Expected<std::vector<KernelTest>> readTests(llvm::StringRef Path);

} // namespace wavesel::sim

#endif
