// Numbers at which operations and their encodings change behaviour, mixed with ordinary ones.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_WRITE_EDGECASES_H
#define WAVESEL_TEST_ORACLE_FUZZ_WRITE_EDGECASES_H

#include "sim/trials/Random.h"

#include "llvm/ADT/APFloat.h"

namespace wavesel::oracle {

llvm::APInt edgeInteger(Random &R, unsigned Width);
/// Never a signalling NaN.
llvm::APFloat edgeFloat(Random &R, const llvm::fltSemantics &Format);

} // namespace wavesel::oracle

#endif
