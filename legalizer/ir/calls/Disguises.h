// Changes to a function that only the IRTranslator may see: until they are undone, the function is
// not valid IR, or means something else.

#ifndef WAVESEL_LEGALIZER_IR_CALLS_DISGUISES_H
#define WAVESEL_LEGALIZER_IR_CALLS_DISGUISES_H

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace wavesel {

struct Disguises {
  llvm::SmallVector<llvm::unique_function<void()>, 0> Undo;

  /// Returns whether there was anything to restore.
  bool restore() {
    const bool Changed = !Undo.empty();
    while (!Undo.empty())
      Undo.pop_back_val()();
    return Changed;
  }
};

} // namespace wavesel

#endif
