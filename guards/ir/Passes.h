// The guards that work on IR. `guards/Guards.cpp` says what each is for.

#ifndef WAVESEL_GUARDS_IR_PASSES_H
#define WAVESEL_GUARDS_IR_PASSES_H

namespace llvm {
class Pass;
} // namespace llvm

namespace wavesel {

llvm::Pass *createGuardDivisionPass();
llvm::Pass *createGuardPhisPass();
llvm::Pass *createGuardReductionPass();
llvm::Pass *createGuardStructurizerPass();

} // namespace wavesel

#endif
