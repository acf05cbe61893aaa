// Writes one small shader as text, together with the inputs that it loads.

#ifndef WAVESEL_TEST_GRAPHICS_INTRINSICS_WRITER_H
#define WAVESEL_TEST_GRAPHICS_INTRINSICS_WRITER_H

#include "sim/machine/Gpu.h"
#include "sim/trials/Random.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"

#include <array>
#include <vector>

namespace wavesel::graphics {

/// Each input has a slot, in which each lane has eight words.
using InputWords = std::array<uint32_t, 8>;
using InputSlot = std::array<InputWords, 64>;

struct Case {
  std::string Text;
  std::vector<InputSlot> Inputs;
  /// It reads other lanes, whose values are defined only if they are active.
  bool NeedsFullWave = false;
};

/// Where an operand comes from.
enum class Source : uint8_t { Uniform, UniformInVgpr, Divergent };

/// A value with its type, such as "i32 %v3".
struct Value {
  std::string Type, Name;

  std::string str() const { return Type + " " + Name; }
};

class Writer {
public:
  Writer(llvm::StringRef Intrinsic, const sim::Gpu &Target, unsigned Lanes, uint64_t Seed)
      : Intrinsic(Intrinsic), Target(Target), Lanes(Lanes), R(Seed) {}

  /// Whether a part of the intrinsic's name, between dots, is \p Part.
  bool has(llvm::StringRef Part) const;
  Source anySource();
  /// One of three groups, which split most quads, for the lanes of a divergent descriptor.
  static unsigned groupOf(unsigned Lane) { return Lane * 5 / 7 % 3; }

  using Filler = llvm::function_ref<InputWords(unsigned Lane)>;
  Value input(llvm::StringRef Type, Source From, Filler Fill);
  /// Random bits or modest floats; integers below \p Limit, if there is one.
  Value random(llvm::StringRef Type, Source From, uint32_t Limit = 0);
  /// As above, from any source, or a constant.
  Value operand(llvm::StringRef Type);
  /// Uniform or divergent in whole, in one word, or by a select or a phi. \p Fill takes a group.
  Value descriptor(llvm::StringRef Type, Filler Fill);
  /// An immediate of cache bits that the GPU has. An atomic's lowest bit is the compiler's.
  uint32_t cachePolicy();

  void line(const llvm::Twine &Text) { Body += ("  " + Text + "\n").str(); }
  Value emit(llvm::StringRef Type, const llvm::Twine &Instruction);
  Value call(llvm::StringRef Type, llvm::ArrayRef<Value> Arguments);
  /// Puts what follows under a condition that differs between quads.
  void branch();

  void output(const Value &V);
  /// Outputs all or some of the first \p Defined elements, and the status of a TFE result.
  void outputLoaded(const Value &V, llvm::StringRef DataType, unsigned Defined);

  Case finish(llvm::StringRef Name);

  /// Without "llvm.amdgcn.".
  llvm::StringRef Intrinsic;
  const sim::Gpu &Target;
  unsigned Lanes;
  oracle::Random R;
  /// Any, if it is empty.
  llvm::StringRef Convention;
  bool NeedsFullWave = false;

private:
  Value choose(const Value &First, const Value &Second);

  std::string Body, Block = "entry";
  std::vector<InputSlot> Inputs;
  std::vector<Value> Outputs;
  unsigned Names = 0;
  bool Branches = false;
};

inline Value i32(uint32_t Constant) {
  return {"i32", std::to_string(static_cast<int32_t>(Constant))};
}
/// "<4 x half>" for 4 and "half", and "half" for 1.
std::string vectorOf(unsigned Count, llvm::StringRef Element);
unsigned elementsOf(llvm::StringRef Type);

} // namespace wavesel::graphics

#endif
