// Finds a register for every cell of a program, and spills until there is one.

#ifndef WAVESEL_BACKEND_ALLOCATE_ALLOCATE_H
#define WAVESEL_BACKEND_ALLOCATE_ALLOCATE_H

#include "backend/allocate/Spill.h"
#include "gisel/target/Occupancy.h"

namespace wavesel::backend {

/// One real copy of a parallel move. The places are in cells.
struct Step {
  InstrId Of;
  CellId Result;
  File ToFile, FromFile;
  uint8_t Count;
  uint16_t To, From;
};

struct Allocation {
  std::vector<int32_t> Places; ///< By cell: a cell of its file, a lane or a slot.
  PerFile<unsigned> Words{};
  SmallVector<unsigned, 2> LaneHolders; ///< The VGPRs that have the spilled SGPRs.
  unsigned StackSlots = 0;
  std::vector<Step> Steps; ///< In the order of the program.
  BitVector IsRead;        ///< By cell.
  /// Why there are moves and spills.
  DenseMap<CellId, CellId> Obstacles;
  Spills Spilled;
  std::optional<unsigned> Bridge; ///< The VGPR on the way to an AGPR in a strict mode.
};

/// Tries hardest to stay within the registers of \p Waves. Keeps \p Live true. May decline.
void allocate(Program &P, Liveness &Live, const Occupancy &Limits, unsigned Waves,
              Allocation &Result);

/// Breaks the parallel moves into steps, of which none overwrites a later one's source. May
/// decline.
void orderMoves(Program &P, const Liveness &Live, Allocation &Result);

} // namespace wavesel::backend

#endif
