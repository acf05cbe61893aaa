// What an instruction reads, writes and waits for, as far as the hardware's rules depend on it.

#ifndef WAVESEL_SIM_STRICT_FOOTPRINT_H
#define WAVESEL_SIM_STRICT_FOOTPRINT_H

#include "sim/strict/Scoreboard.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace wavesel::sim {

struct Disassembler;
struct Printed;

/// A run of registers in the scoreboard's numbering.
struct Span {
  enum Parts : uint8_t { Low = 1, High = 2, Whole = 3 };
  uint16_t First = 0, Count = 0;
  Parts Halves = Whole;
  bool IsImplicit = false;
  /// Which of the instruction's sources it is. Constants count, though they have no span.
  uint8_t Source = 0;

  bool isVector() const { return First >= FirstVectorPlace; }
  bool overlaps(const Span &O) const {
    return First < O.First + O.Count && O.First < First + Count;
  }
};
using Spans = llvm::SmallVector<Span, 4>;

/// The age that a mark of \p Earlier must have before \p Later runs.
using PairRule = unsigned (*)(const Footprint &Earlier, const Footprint &Later);

/// A row of `hazards/Table.h`, for one place.
struct Exposure {
  uint16_t Place;
  uint8_t Cause, Age, Also, AlsoAge;
  const char *Rule;
  PairRule Needs;
};

/// A matrix product of CDNA.
struct Product {
  enum class Kinds : uint8_t { Narrow, Single, Double };
  Kinds Kind = Kinds::Narrow;
  /// Of four cycles each.
  uint8_t Passes = 0;
  Span Addend;
};

struct Footprint {
  /// With its encoding's suffix. Of a dual issue, the first.
  std::string Mnemonic;
  Spans Reads, Writes;

  /// Where its result waits. A flat access is in both that and the LDS queue.
  std::optional<Queue> Joins;
  /// Where its address waits to be translated.
  std::optional<Queue> Translates;
  bool IsFlat = false, StoresToLds = false, IsBarrier = false, FillsLds = false;
  /// It reads its registers some time after it is issued.
  bool HoldsSources = false;
  /// It goes on when each queue has at most so many entries.
  llvm::SmallVector<std::pair<Queue, unsigned>, 0> Waits;

  unsigned Generation = 0, States = 1;
  /// The instructions of a clause, or those that may still be running at a parameter's load.
  unsigned Count = 0;
  bool MayMissForwarding = false;
  Product Matrix;
  llvm::SmallVector<Exposure, 0> Exposures;
  struct Mark {
    uint16_t Place;
    uint8_t Cause, After;
    bool Erases = false;
  };
  llvm::SmallVector<Mark, 2> Marks;
  /// How much older it makes the marks of each cause.
  std::array<uint8_t, MaxCauses> Ages{};

  /// The errata that depend on an address or on the launch.
  bool LosesFlatOffset = false;
  /// What is wrong with it, if the DAG's code has the same fault.
  const char *DagFault = nullptr;
  /// A bit for each cause of hazards that the DAG ignores.
  uint32_t DagIgnores = 0;
  unsigned AlignsLdsFrom = 0, VgprsAfterShift = 0;
  struct Swizzled {
    unsigned Vector, Scalar;
    int64_t Offset;
  };
  std::optional<Swizzled> ScratchSum;

  bool IsCall = false, MayReturn = false;
  unsigned SgprsNeeded = 0, AgprsNeeded = 0;

  bool is(llvm::StringRef Prefix) const { return llvm::StringRef(Mnemonic).starts_with(Prefix); }
  bool has(llvm::StringRef Part) const { return llvm::StringRef(Mnemonic).contains(Part); }
  bool isValu() const { return is("v_"); }
  bool isSalu() const { return is("s_") && !Joins; }
  bool isDot() const { return is("v_dot"); }
  bool isTranscendental() const;
  bool isMatrix() const { return is("v_mfma") || is("v_smfma"); }
  bool isVectorMemory() const {
    return is("buffer_") || is("tbuffer_") || is("global_") || is("flat_") || is("scratch_") ||
           is("image_") || is("cluster_");
  }
};

/// The registers alone. The other members are for each family of rules to fill in.
Footprint footprintOf(const Printed &Read, const Disassembler &Llvm, unsigned Lanes);

/// Such as "v3" or "vcc_lo".
std::string nameOfPlace(unsigned Place);

} // namespace wavesel::sim

#endif
