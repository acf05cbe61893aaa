// What a launch needs and the IR cannot say, from the comments that open a file.

#ifndef WAVESEL_SIM_TRIALS_LAUNCHNOTES_H
#define WAVESEL_SIM_TRIALS_LAUNCHNOTES_H

#include "llvm/Support/Error.h"

namespace wavesel::oracle {

/// Each is zero if the file does not give it.
struct LaunchNotes {
  static llvm::Expected<LaunchNotes> read(llvm::StringRef Path);

  /// "; workgroup: ITEMS". A kernel that names its workgroup is taken to work on tiles.
  uint32_t GroupSize = 0;
  /// "; lds: BYTES".
  uint32_t DynamicSharedSize = 0;
};

} // namespace wavesel::oracle

#endif
