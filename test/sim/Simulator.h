// The simulator's interface: load a code object, then run its kernels against a Memory.

#ifndef WAVESEL_TEST_SIM_SIMULATOR_H
#define WAVESEL_TEST_SIM_SIMULATOR_H

#include "test/sim/Launch.h"
#include "test/sim/machine/CodeObject.h"
#include "test/sim/machine/Memory.h"

#include <memory>

namespace wavesel::sim {

class Decoder;

struct ProfiledInstruction {
  uint64_t Offset; // within its function
  std::string Text;
  Unit RunsOn;
  uint64_t Executions;
};

class Simulator {
public:
  /// \p File is a code object, linked or not. It is not needed afterwards.
  static llvm::Expected<std::unique_ptr<Simulator>> load(llvm::MemoryBufferRef File);
  ~Simulator();

  const CodeObject &object() const { return Object; }
  llvm::Expected<const Kernel &> kernel(llvm::StringRef Name) const;

  /// Runs a kernel to its end. The object's variables are loaded into \p Global on its first run
  /// there, and keep their values for the next; so one Memory serves one code object.
  llvm::Expected<Counts> run(const Kernel &K, const Launch &What, Memory &Global,
                             const RunOptions &Options = {});

  /// Every instruction of a function, and how often the runs so far have executed it.
  std::vector<ProfiledInstruction> profile(const Function &F);

private:
  explicit Simulator(CodeObject Object);

  CodeObject Object;
  std::unique_ptr<Decoder> Code;
};

} // namespace wavesel::sim

#endif
