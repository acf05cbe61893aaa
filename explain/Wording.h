// Turns causes and findings into the public data, sentences included.

#ifndef WAVESEL_EXPLAIN_WORDING_H
#define WAVESEL_EXPLAIN_WORDING_H

#include "explain/Findings.h"

namespace wavesel {

/// Completes the snapshot's explanation.
void putIntoWords(const Causes &C, const Findings &Found);

} // namespace wavesel

#endif
