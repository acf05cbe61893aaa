// Takes down each function's final code while LLVM prints it, with origins and live registers.

#ifndef WAVESEL_EXPLAIN_LISTING_H
#define WAVESEL_EXPLAIN_LISTING_H

#include "explain/Tracker.h"

#include "llvm/CodeGen/AsmPrinterHandler.h"

namespace wavesel {

/// Gives the tracker and the explanation of the function that is being printed.
using CurrentFunction = std::function<std::pair<const Tracker &, Explanation &>()>;

/// \p Printed is the text that the assembly printer appends to.
std::unique_ptr<AsmPrinterHandler> createLister(const SmallVectorImpl<char> &Printed,
                                                CurrentFunction Current);

} // namespace wavesel

#endif
