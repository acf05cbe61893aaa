// Which floats cannot be NaNs.

#ifndef WAVESEL_GISEL_ANALYSIS_NANS_H
#define WAVESEL_GISEL_ANALYSIS_NANS_H

#include "gisel/target/Gpu.h"

namespace wavesel {

inline const fltSemantics &floatFormat(unsigned Bits) {
  return Bits == 16   ? APFloat::IEEEhalf()
         : Bits == 32 ? APFloat::IEEEsingle()
                      : APFloat::IEEEdouble();
}

/// Whether the float of \p Bits in the legal register \p X is canonical: no signalling NaN,
/// and no denormal that the mode would flush.
bool isNeverSignalling(const Gpu &G, const MachineRegisterInfo &MRI, Register X, unsigned Bits,
                       unsigned Depth = 0);

} // namespace wavesel

#endif
