// What a caller says about one run of a kernel, and what it learns from it.

#ifndef WAVESEL_SIM_LAUNCH_H
#define WAVESEL_SIM_LAUNCH_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <numeric>
#include <optional>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace wavesel::sim {

struct Instruction;
struct ModelledTime;
struct Wave;

/// The value of one kernel parameter.
struct Argument {
  llvm::SmallVector<uint8_t, 8> Bytes;
  /// For a pointer to LDS, which has no bytes: how much LDS to give it.
  uint32_t SharedSize = 0;

  /// A number, a struct, or a buffer's address.
  template <typename T> static Argument of(const T &Value) {
    Argument Result;
    Result.Bytes.resize(sizeof Value);
    std::memcpy(Result.Bytes.data(), &Value, sizeof Value);
    return Result;
  }
  static Argument shared(uint32_t Size) { return {{}, Size}; }
};

using Extent = std::array<uint32_t, 3>;

struct Launch {
  llvm::SmallVector<Argument> Arguments;
  unsigned Dimensions = 1;
  Extent GridSize{1, 1, 1}; // in work-items
  Extent GroupSize{1, 1, 1};
  std::array<uint64_t, 3> GridOffset{};
  /// The LDS that follows the kernel's own variables, where its arrays without a size lie.
  uint32_t DynamicSharedSize = 0;
  /// In workgroups. By default, what the kernel requires, or else no clusters.
  std::optional<Extent> ClusterSize = std::nullopt;
};

enum class Space : uint8_t { Global, Shared, Private };

/// One lane's load or store. An atomic is both, and a scalar load counts as lane 0's.
struct Access {
  /// Changes whenever a wave starts or resumes, as it does after a barrier.
  uint64_t Turn;
  unsigned Lane;
  Space In;
  uint64_t Address;
  unsigned Size;
  bool IsStore;
  /// The address of the next instruction.
  uint64_t Pc;
};
using AccessObserver = std::function<void(const Access &)>;

/// Which edge of its documented error an approximate instruction moves to.
enum class Roughness : uint8_t { None, Up, Down, Seeded };

struct RunOptions {
  /// The wave instructions that one launch may execute.
  uint64_t StepBudget = 200'000'000;
  /// Whether a missing wait or a hazard stops the run.
  bool ChecksTiming = true;
  /// Whether the rules are checked that ordinary code from LLVM 22's DAG breaks.
  bool ChecksDagFaults = false;
  /// Chooses the garbage in registers, LDS and scratch.
  uint64_t GarbageSeed = 0;
  /// Fills LDS and scratch with this byte instead, so that two compilations with different frames
  /// read the same from what they never wrote.
  std::optional<uint8_t> UnwrittenByte;
  Roughness Rough = Roughness::None;
  /// Chooses the edge together with the exact result, so that two compilations get the same one.
  uint64_t RoughSeed = 0;
  /// Has the waves of a workgroup take turns of random lengths, not run one by one to a barrier.
  std::optional<uint64_t> InterleaveSeed;
  /// For inputs that nobody prepared. Any four words describe an unbounded buffer at an address
  /// that they all decide, no access need be aligned, and addresses wrap around LDS.
  bool ArbitraryInputs = false;
  /// Whether implicit derivatives look at the other lanes of the quad. What those hold is undefined
  /// where a program branches within a quad.
  bool ReadsQuads = true;
  /// Where to print the instructions of one work-item, which is counted x first over the grid.
  llvm::raw_ostream *Trace = nullptr;
  uint64_t TracedItem = 0;
  AccessObserver OnAccess;
  /// Called after each instruction of each wave.
  std::function<void(const Instruction &, uint64_t Address, const Wave &)> OnStep;
  /// Where to put what the model of time says of a kernel's run. Without it nothing is modelled.
  ModelledTime *Modelled = nullptr;
};

enum class Unit : uint8_t { Salu, Valu, ScalarMemory, VectorMemory, Lds, Branch, Wait };
constexpr std::array<llvm::StringLiteral, 7> UnitNames = {"salu", "valu",   "smem", "vmem",
                                                          "lds",  "branch", "wait"};

/// Executed wave instructions, by unit.
struct Counts {
  std::array<uint64_t, UnitNames.size()> ByUnit{};

  uint64_t &operator[](Unit U) { return ByUnit[static_cast<size_t>(U)]; }
  uint64_t operator[](Unit U) const { return ByUnit[static_cast<size_t>(U)]; }
  uint64_t total() const { return std::accumulate(ByUnit.begin(), ByUnit.end(), uint64_t{0}); }

  Counts &operator+=(const Counts &Other) {
    for (size_t I = 0; I < ByUnit.size(); ++I)
      ByUnit[I] += Other.ByUnit[I];
    return *this;
  }
};

} // namespace wavesel::sim

#endif
