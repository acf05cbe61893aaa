// Library code that says in many operations what takes fewer. Each returns no register if its
// operands are anything else.

#ifndef WAVESEL_LEGALIZER_SIMPLIFY_IDIOMS_H
#define WAVESEL_LEGALIZER_SIMPLIFY_IDIOMS_H

#include "legalizer/core/Builder.h"

namespace wavesel {

/// `X + Y`, if that is an average made of halved terms so as not to overflow.
Register average(Builder &B, Register X, Register Y);
/// `X op Y`, if both are conditions made words, or both test for NaN.
Register joinTests(Builder &B, Op O, Register X, Register Y);

} // namespace wavesel

#endif
