// Makes a failing program small, by edits that keep it free of undefined behaviour.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_SHRINKER_H
#define WAVESEL_TEST_ORACLE_FUZZ_SHRINKER_H

#include "llvm/IR/Module.h"

namespace wavesel::oracle {

std::unique_ptr<llvm::Module> shrink(std::unique_ptr<llvm::Module> Program,
                                     llvm::function_ref<bool(llvm::Module &)> StillFails);

} // namespace wavesel::oracle

#endif
