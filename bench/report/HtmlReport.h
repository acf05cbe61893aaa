// A page of plots that needs no other file and no script.

#ifndef WAVESEL_BENCH_REPORT_HTMLREPORT_H
#define WAVESEL_BENCH_REPORT_HTMLREPORT_H

#include "bench/report/JsonReport.h"

namespace wavesel::bench {

std::string reportToHTML(const Report &Run);

} // namespace wavesel::bench

#endif
