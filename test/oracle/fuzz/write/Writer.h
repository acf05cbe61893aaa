// The state of the generator while it writes one function. Each family of statements has its file.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_WRITE_WRITER_H
#define WAVESEL_TEST_ORACLE_FUZZ_WRITE_WRITER_H

#include "sim/trials/Random.h"
#include "test/oracle/fuzz/Program.h"
#include "test/oracle/fuzz/host/WaveModel.h"
#include "test/oracle/fuzz/write/Topics.h"

#include "llvm/IR/IRBuilder.h"

namespace wavesel::oracle {

class Writer;

enum Space : uint8_t { Flat = 0, Global = 1, Lds = 3, ReadOnly = 4, Private = 5, Fat = 7 };

/// What one program leans on.
struct Theme {
  explicit Theme(uint64_t Seed) : R(Seed) {}

  bool has(Topic Wanted) const { return llvm::is_contained(Topics, Wanted); }
  /// Draws no number without the topic, so that a seed keeps its plain program.
  bool percent(Topic Needed, unsigned Chance) { return has(Needed) && R.percent(Chance); }
  bool flushes() const { return !DenormalModes.empty(); }

  Random R;
  llvm::SmallVector<Topic> Topics;
  const WaveTarget *Target = nullptr;
  /// The same, if the program may use lane operations.
  const WaveTarget *Gpu = nullptr;
  bool MayAccessFlat = true;
  /// The odds of a type or a statement are how often it is listed.
  llvm::SmallVector<llvm::Type *> Types;
  llvm::SmallVector<void (Writer::*)()> Statements;
  llvm::SmallVector<Space> Spaces;
  unsigned UniformPercent = 0;
  /// The size of a work-item's memory in each address space.
  unsigned RegionBytes = 0;
  /// Exact results come first in a slice, and then those with a tolerance.
  unsigned NextResult = ResultsStart, ResultsEnd = SliceBytes, NextApproximation = SliceBytes;
  unsigned CalleesLeft = 3;
  /// The attributes by which every function flushes denormals.
  llvm::SmallVector<std::pair<llvm::StringRef, llvm::StringRef>> DenormalModes;
};

/// Chooses the shape of the workgroups, and what the kernel says of them.
void boundLaunch(Theme &T, llvm::Function &Kernel);
/// Leaves so few registers that most programs spill.
void boundRegisters(Theme &T, llvm::Function &Kernel);

class Writer {
public:
  /// \p F begins with the output, the input, and the input as constant memory.
  Writer(Theme &T, llvm::Function &F);
  void writeBody(unsigned Statements);

  // The statements.
  void integerOperation();
  void integerIdiom();
  void floatOperation();
  void floatIdiom();
  void booleanOperation();
  void conversion();
  void reinterpretation();
  void vectorOperation();
  void load();
  void store();
  void roundTrip();
  void blockTransfer();
  void atomic();
  void commonUpdate();
  void loadsByHalfOfSum();
  void pointerOperation();
  void assignment();
  void branch();
  void multiwayBranch();
  void loop();
  void earlyExit();
  void call();
  void laneOperation();
  void wholeWave();
  void laneMask();
  void dotIntrinsic();
  void matrixProduct();
  void sumOfProducts();
  void byteShuffle();
  void median();
  void carryChain();
  // Those of the topics.
  void approximation();
  void floatsAcrossLanes();
  void loadsByNarrowIndex();
  void repeatedConstant();
  void shortDivision();
  void partialLoad();
  void reduction();
  void regrouping();
  void manyOperations();
  void manyFloatOperations();
  void bufferAccess();
  void aggregate();
  void stackAccess();
  void assembly();
  void idArithmetic();
  void conversation();
  void carryingLoop();
  void tangle();
  void vote();
  void tuplePassage();
  void tupleSplice();
  void clobber();

private:
  friend class Formula;
  friend class LaneWriter;
  friend class AsmWriter;
  friend class WaveWriter;
  using Value = llvm::Value;
  using Type = llvm::Type;

  /// Uniformity here only steers choices; nothing relies on it.
  struct Known {
    Value *V;
    bool Uniform;
  };
  struct Loop {
    llvm::BasicBlock *Latch;
    llvm::BasicBlock *Exit;
    Value *Counter;
    /// The pool's size at the first jump to either block: the values that dominate them.
    std::optional<size_t> Dominating;
  };

  // Values.cpp
  Type *anyType() { return R.pick(T.Types); }
  Type *integerType();
  Type *floatType();
  Value *value(Type *Ty);
  Value *variableValue(Type *Ty);
  llvm::Constant *constant(Type *Ty);
  Value *input(Type *Ty);
  Value *lateConstant(Type *Ty);
  Value *condition(Type *Shape);
  Value *compare(Value *X, Value *Y);
  Value *below(Value *X, unsigned Limit);
  Value *settleNaN(Value *X);
  void define(Value *V);
  void observe(Value *V);
  void closeScope(size_t Start);
  unsigned bytes(Type *Ty) const { return F.getDataLayout().getTypeStoreSize(Ty); }
  /// Whether every stored bit of the type is specified.
  static bool fillsBytes(Type *Ty) { return Ty->getScalarSizeInBits() % 8 == 0; }

  // Arithmetic.cpp
  void formulas(Type *Ty, llvm::ArrayRef<llvm::StringLiteral> Table);
  void mostFormulas(Type *Ty, llvm::ArrayRef<llvm::StringLiteral> Table);

  // Conversions.cpp
  Value *convert(Value *X, Type *To);
  Value *floatToInteger(Value *X, Type *To);

  // Addresses.cpp
  Value *region(Space S);
  Value *allocate(Space S, unsigned Size);
  Value *fill(Value *Region);
  Value *offsetInto(Value *Base, unsigned Slack, llvm::Align Aligned);
  Value *address(Space S, unsigned Size, llvm::Align Aligned);
  Value *inputAddress(unsigned Size, llvm::Align Aligned);
  llvm::Align alignment();

  // Lanes.cpp
  /// The host's model of a wave does not follow calls.
  bool seesLanes() const { return F.getCallingConv() == llvm::CallingConv::AMDGPU_KERNEL; }
  Value *activeLanes();

  // Matrices.cpp
  Value *smallNumbers(Value *Integers, Type *Ty);
  Value *inFullWave(Value *Initial, llvm::function_ref<Value *(Value *)> Step);

  // ThirdOperands.cpp
  Value *field(Value *Word, unsigned Bits, unsigned Index, bool Signed, unsigned Style);

  // topics/
  Value *nearOne(Value *X);
  Value *descriptor(llvm::IRBuilder<> &At, Value *Base, unsigned Stride);
  Value *fatRegion();
  llvm::SmallVector<Value *> bufferAddress(unsigned Size, unsigned Step);
  Type *memberType(unsigned Levels);
  Value *stackArray();
  char vectorFile();
  void changeVariable(llvm::function_ref<Value *(Value *)> Change);

  // ControlFlow.cpp
  static constexpr unsigned MaxDepth = 3;
  /// The name of a variable whose phis are guards.
  static constexpr llvm::StringLiteral JumpsLeft = "left";
  void leaveArm(size_t Scope);
  void statements(unsigned Count);
  void arm(llvm::BasicBlock *Start, llvm::BasicBlock *Next);
  llvm::BasicBlock *block(llvm::StringRef Name);
  llvm::AllocaInst *variable(Value *Initial);
  void readVariables();

  Theme &T;
  Random &R;
  llvm::Function &F;
  llvm::IRBuilder<> B;
  /// Inserts in the entry block, which dominates everything.
  llvm::IRBuilder<> Entry;
  std::array<Value *, 3> Ids{};
  /// The number of the work-item in its group, x first.
  Value *LocalId = nullptr;
  Value *GroupId = nullptr;
  Value *ItemId = nullptr;
  std::array<Value *, Fat + 1> Regions{};
  llvm::SmallVector<Value *> StackArrays;
  /// For each region, a variable that points to its start or CursorReach bytes further.
  std::array<llvm::AllocaInst *, Fat + 1> Cursors{};
  static constexpr unsigned CursorReach = 16;
  /// The values that dominate the place being written.
  llvm::SmallVector<Known> Pool;
  /// Stack slots that become phis at the end.
  llvm::SmallVector<llvm::AllocaInst *> Slots;
  llvm::SmallVector<Known> Variables;
  llvm::SmallVector<Loop> Loops;
  llvm::BasicBlock *Return = nullptr;
  /// Whether the current statement takes only uniform operands.
  bool Uniform = false;
  unsigned Depth = 0;
  unsigned StatementsLeft = 0;
};

} // namespace wavesel::oracle

#endif
