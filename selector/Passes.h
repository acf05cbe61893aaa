// The pass of this stage, for the driver.

#ifndef WAVESEL_SELECTOR_PASSES_H
#define WAVESEL_SELECTOR_PASSES_H

namespace wavesel {

extern char &SelectPassID;

} // namespace wavesel

#endif
