// The topics that `--with` adds to random programs. Each has its statements in `topics/`.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_WRITE_TOPICS_H
#define WAVESEL_TEST_ORACLE_FUZZ_WRITE_TOPICS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace wavesel::oracle {

enum class Topic : uint8_t {
  Promises,
  Floats,
  Widths,
  Extremes,
  Buffers,
  Frames,
  Assembly,
  Launch,
  Waves,
  Flow,
  Constants,
  Tuples,
  Budgets
};
constexpr llvm::StringLiteral TopicNames[] = {
    "promises", "floats", "widths", "extremes",  "buffers", "frames", "assembly",
    "launch",   "waves",  "flow",   "constants", "tuples",  "budgets"};

/// The name "all" stands for every topic.
llvm::Expected<llvm::SmallVector<Topic>> parseTopics(llvm::ArrayRef<std::string> Names);

} // namespace wavesel::oracle

#endif
