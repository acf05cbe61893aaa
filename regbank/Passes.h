// The passes of this stage, for the driver.

#ifndef WAVESEL_REGBANK_PASSES_H
#define WAVESEL_REGBANK_PASSES_H

namespace llvm {
class Pass;
} // namespace llvm

namespace wavesel {

extern char &RegBankPassID;
llvm::Pass *createVerifyPass();

} // namespace wavesel

#endif
