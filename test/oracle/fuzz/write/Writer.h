// The state of the generator while it writes one function. Each family of statements has its file.

#ifndef WAVESEL_TEST_ORACLE_FUZZ_WRITE_WRITER_H
#define WAVESEL_TEST_ORACLE_FUZZ_WRITE_WRITER_H

#include "sim/trials/Random.h"
#include "test/oracle/fuzz/Program.h"
#include "test/oracle/fuzz/host/WaveModel.h"

#include "llvm/IR/IRBuilder.h"

namespace wavesel::oracle {

class Writer;

enum Space : uint8_t { Flat = 0, Global = 1, Lds = 3, ReadOnly = 4, Private = 5 };

/// What one program leans on.
struct Theme {
  explicit Theme(uint64_t Seed) : R(Seed) {}

  Random R;
  /// Set if the program may use the intrinsics of this GPU.
  const WaveTarget *Gpu = nullptr;
  bool MayAccessFlat = true;
  /// The odds of a type or a statement are how often it is listed.
  llvm::SmallVector<llvm::Type *> Types;
  llvm::SmallVector<void (Writer::*)()> Statements;
  llvm::SmallVector<Space> Spaces;
  unsigned UniformPercent = 0;
  /// The size of a work-item's memory in each address space.
  unsigned RegionBytes = 0;
  unsigned NextResult = ResultsStart;
  unsigned CalleesLeft = 3;
};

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

private:
  friend class Formula;
  friend class LaneWriter;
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

  // Conversions.cpp
  Value *convert(Value *X, Type *To);
  Value *floatToInteger(Value *X, Type *To);

  // Addresses.cpp
  Value *region(Space S);
  Value *allocate(Space S, unsigned Size);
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

  // ControlFlow.cpp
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
  Value *LocalId = nullptr;
  Value *GroupId = nullptr;
  Value *ItemId = nullptr;
  std::array<Value *, Private + 1> Regions{};
  /// For each region, a variable that points to its start or CursorReach bytes further.
  std::array<llvm::AllocaInst *, Private + 1> Cursors{};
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
