// Reads the value of an arg_in or arg_out setting.

#ifndef WAVESEL_SIM_TESTFILE_ARGUMENTLINE_H
#define WAVESEL_SIM_TESTFILE_ARGUMENTLINE_H

#include "sim/testfile/TestFile.h"

namespace wavesel::sim {

enum class Direction : uint8_t { In, Out };

/// Returns the parameter's index and its argument.
llvm::Expected<std::pair<unsigned, TestArgument>> parseArgumentLine(llvm::StringRef Text,
                                                                    Direction Way);

} // namespace wavesel::sim

#endif
