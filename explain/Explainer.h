// Adds the passes that explain to a pipeline, if its settings ask for anything that needs them.

#ifndef WAVESEL_EXPLAIN_EXPLAINER_H
#define WAVESEL_EXPLAIN_EXPLAINER_H

#include "gisel/pass/Settings.h"

#include "llvm/IR/LegacyPassManager.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace wavesel {

/// Whether the context's handler or its file takes wavesel's remarks.
bool wantsRemarks(llvm::LLVMContext &Context);

/// The name of the first pass that a pipeline needs when its input is MIR.
constexpr llvm::StringLiteral FirstMachinePass = "wavesel explanation tags";

class Session;

/// Stands in front of a pass manager while a pipeline is built. It starts with the settings' pass.
class Explainer : public llvm::legacy::PassManagerBase {
public:
  Explainer(llvm::legacy::PassManagerBase &PM, Settings Asked);
  void add(llvm::Pass *P) override;

private:
  llvm::legacy::PassManagerBase &PM;
  std::shared_ptr<Session> Shared;
  bool HasTags = false;
};

} // namespace wavesel

#endif
