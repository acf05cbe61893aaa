// What wavesel-explain has found out about its input, and the forms in which it writes that.

#ifndef WAVESEL_DRIVER_EXPLAIN_REPORT_H
#define WAVESEL_DRIVER_EXPLAIN_REPORT_H

#include "driver/explain/Sources.h"

namespace wavesel {

struct Report {
  std::string Input, Processor;
  std::vector<Explanation> Functions; ///< In the input's order.
};

} // namespace wavesel

#endif
