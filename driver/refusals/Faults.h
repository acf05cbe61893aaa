// The checks behind the refusing passes.

#ifndef WAVESEL_DRIVER_REFUSALS_FAULTS_H
#define WAVESEL_DRIVER_REFUSALS_FAULTS_H

#include "llvm/Support/Error.h"

#include <string>

namespace llvm {
class CallBase;
class Function;
class GlobalValue;
class Instruction;
class Module;
class TargetMachine;
class TargetSubtargetInfo;
} // namespace llvm

namespace wavesel {

/// What a function has that cannot work, in words such as "a stack protector". Empty if nothing.
using Fault = std::string;

/// How LLVM prints a type or a value.
template <typename Printable> std::string spelling(const Printable &What) {
  std::string Text;
  llvm::raw_string_ostream(Text) << What;
  return Text;
}

/// As 400, 500 or 600 if it is valid; zero if the module's flag is not a number.
uint64_t codeObjectVersion(const llvm::Module &M);
llvm::Error checkCodeObjectVersion(const llvm::Module &M, const llvm::TargetMachine &TM);

/// Everything outside the bodies of functions: variables, comdats and metadata.
llvm::Error checkGlobals(const llvm::Module &M);

/// For a function that takes the address of \p G.
Fault faultOfUse(const llvm::GlobalValue &G, const llvm::Function &User);

/// These are found before any pass runs.
Fault faultOfHeading(llvm::Function &F, const llvm::TargetMachine &TM);
Fault earlyFaultOf(const llvm::Instruction &I, const llvm::TargetSubtargetInfo &ST);
Fault faultOfAssembly(const llvm::CallBase &Call, const llvm::TargetSubtargetInfo &ST);

/// And these after the IR passes. An immediate that folds to a constant is replaced by it.
Fault lateFaultOf(llvm::Instruction &I, const llvm::TargetSubtargetInfo &ST);
Fault faultOfImmediates(llvm::CallBase &Call, const llvm::TargetSubtargetInfo &ST);

} // namespace wavesel

#endif
