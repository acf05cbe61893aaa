// Assertions of our own, since the packaged LLVM forces NDEBUG on its users. They are in the
// checked copy of wavesel, which the tests run, and cost nothing in the one that is installed.

#ifndef WAVESEL_GISEL_ASSERT_H
#define WAVESEL_GISEL_ASSERT_H

#include <cstdio>
#include <cstdlib>

namespace wavesel {

#ifdef WAVESEL_CHECKED
constexpr bool IsChecked = true;
#else
constexpr bool IsChecked = false;
#endif

/// Not one of LLVM's fatal errors, which a test could take for the refusal that it expects.
[[noreturn, gnu::cold, gnu::noinline]] inline void failAssertion(const char *File, int Line,
                                                                 const char *Invariant) {
  std::fprintf(stderr, "%s:%d: wavesel assertion failed: %s\n", File, Line, Invariant);
  std::abort();
}

} // namespace wavesel

/// Both copies compile \p Condition, but only the checked one evaluates it.
#define WAVESEL_ASSERT(Condition, Invariant)                                                       \
  (::wavesel::IsChecked && !(Condition) ? ::wavesel::failAssertion(__FILE__, __LINE__, Invariant)  \
                                        : void())

#endif
