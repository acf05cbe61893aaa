// The pass of this stage, for the driver.

#ifndef WAVESEL_REGBANK_PASSES_H
#define WAVESEL_REGBANK_PASSES_H

namespace wavesel {

extern char &RegBankPassID;

} // namespace wavesel

#endif
