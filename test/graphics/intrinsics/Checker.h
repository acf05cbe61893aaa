// Compiles cases in batches, and judges each. A child process does the work; when LLVM ends it, the
// next child carries on from there.

#ifndef WAVESEL_TEST_GRAPHICS_INTRINSICS_CHECKER_H
#define WAVESEL_TEST_GRAPHICS_INTRINSICS_CHECKER_H

#include "test/graphics/Toolchain.h"
#include "test/graphics/intrinsics/Catalogue.h"

namespace wavesel::graphics {

/// Names one case, which is written again wherever it is needed.
struct Job {
  const Entry *Of;
  unsigned Number;
};

enum class Outcome : uint8_t {
  Agrees,
  /// The DAG fails, and the tested selector refuses in words or writes what assembles.
  Refused,
  OnlyTested,
  /// The DAG's code faults, or depends on garbage.
  Inconclusive,
  Fails
};
using Tally = std::array<size_t, static_cast<size_t>(Outcome::Fails) + 1>;

class Checker {
public:
  using Listener = std::function<void(const Job &, Outcome, llvm::StringRef Why)>;

  /// \p Report is mostly called in a child, so it can only print.
  Checker(Toolchain Dag, Toolchain Tested, Listener Report, std::optional<unsigned> TracedLane);

  unsigned lanes() const { return Lanes; }
  Case write(const Job &J, llvm::StringRef Name) const;
  Tally check(llvm::ArrayRef<Job> Jobs) const;

private:
  struct Progress;

  llvm::Error checkBatch(llvm::ArrayRef<Job> Batch, Progress &P) const;
  void recover(llvm::ArrayRef<Job> Jobs, llvm::StringRef Why, Progress &P) const;
  void settle(const Job &J, Outcome What, llvm::StringRef Why, Progress &P) const;

  Toolchain Dag, Tested;
  Listener Report;
  std::optional<unsigned> TracedLane;
  unsigned Lanes;
};

} // namespace wavesel::graphics

#endif
