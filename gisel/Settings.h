// What a host has asked of one pipeline. It travels as a pass, so that two pipelines in one
// process can differ and no global option is touched.

#ifndef WAVESEL_GISEL_SETTINGS_H
#define WAVESEL_GISEL_SETTINGS_H

#include "llvm/Pass.h"

namespace wavesel {

struct Settings {
  /// What becomes of a function that cannot be selected.
  enum Failures : uint8_t {
    AsLlvm,   ///< `-global-isel-abort` decides.
    Diagnose, ///< An error for the context's handler; the run goes on.
    FallBack, ///< A warning, and the DAG compiles it.
  };
  Failures OnFailure = AsLlvm;
  bool Verify = false; ///< Runs the validator after regbank and after selection.

  /// What the command line asks for.
  static Settings fromFlags();
  /// Those of the pipeline that runs \p P; under -run-pass, the command line's.
  static const Settings &of(const llvm::Pass &P);
  /// To be added to a pipeline before wavesel's other passes.
  llvm::ImmutablePass *createPass() const;
};

} // namespace wavesel

#endif
