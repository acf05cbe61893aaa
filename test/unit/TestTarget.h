// Target machines and empty machine functions for the tests to fill.

#ifndef WAVESEL_TEST_UNIT_TESTTARGET_H
#define WAVESEL_TEST_UNIT_TESTTARGET_H

#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace wavesel {

/// A target machine that asks for GlobalISel, and warns if it falls back to the DAG.
std::unique_ptr<llvm::TargetMachine> createTarget(llvm::StringRef Processor,
                                                  llvm::StringRef Features = "",
                                                  llvm::StringRef Triple = "amdgcn-amd-amdhsa");

/// The processors that wavesel accepts, found by offering it each one that LLVM knows.
std::vector<std::string> supportedProcessors();

/// A function that only returns, and a machine function for it with no blocks.
struct EmptyFunction {
  explicit EmptyFunction(const llvm::TargetMachine &TM);

  llvm::LLVMContext Context;
  llvm::Module M;
  llvm::MachineModuleInfo MMI;
  llvm::MachineFunction &MF;
};

} // namespace wavesel

#endif
