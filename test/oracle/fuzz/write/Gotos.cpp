// Any block may jump to any other. Each mixes its number into two hashes, one that starts equal in
// all lanes and one that does not, and jumps by one of them. So a wrong turn changes the result.
// Once a lane has used up its steps it takes only the first edge of each block, which leads
// forward.

#include "test/oracle/fuzz/write/Gotos.h"

#include "sim/trials/Random.h"
#include "test/oracle/fuzz/Program.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace wavesel::oracle {
namespace {

constexpr unsigned Steps = 24;

class GotoWriter {
public:
  /// \p F takes the output, the input, and a word.
  GotoWriter(Random &R, Function &F) : R(R), F(F), B(F.getContext()) {}
  void write();

private:
  BasicBlock *block(const Twine &Name) { return BasicBlock::Create(F.getContext(), Name, &F); }
  AllocaInst *variable(Value *Initial, StringRef Name);
  Value *read(AllocaInst *Slot) { return B.CreateLoad(Slot->getAllocatedType(), Slot); }
  void record(Value *V, unsigned Word);
  void begin();
  void work(unsigned Number);
  Value *choice();
  Value *coin();
  void jump(unsigned Number);
  void strand();
  void leave();

  Random &R;
  Function &F;
  IRBuilder<> B;
  const unsigned UniformPercent = R.pick({0, 0, 30, 70, 100});
  /// Those that go on, then those that return.
  SmallVector<BasicBlock *> Blocks;
  SmallVector<AllocaInst *> Slots;
  AllocaInst *Shared = nullptr, *Own = nullptr, *Left = nullptr, *Flag = nullptr;
  std::array<AllocaInst *, 2> Kept{};
  Value *Slice = nullptr;
};

AllocaInst *GotoWriter::variable(Value *Initial, StringRef Name) {
  Slots.push_back(B.CreateAlloca(Initial->getType(), nullptr, Name));
  B.CreateStore(Initial, Slots.back());
  return Slots.back();
}

void GotoWriter::record(Value *V, unsigned Word) {
  B.CreateStore(B.CreateZExt(V, B.getInt32Ty()),
                B.CreatePtrAdd(Slice, B.getInt64(ResultsStart + Word * 4)));
}

void GotoWriter::begin() {
  Value *Local = guard(B.CreateIntrinsic(Intrinsic::amdgcn_workitem_id_x, {}));
  Value *Group = guard(B.CreateIntrinsic(Intrinsic::amdgcn_workgroup_id_x, {}));
  Value *Item = guard(B.CreateAdd(guard(B.CreateMul(Group, B.getInt32(GroupSize))), Local, "item"));
  Value *Offset = guard(B.CreateMul(Item, B.getInt32(SliceBytes)));
  Slice = B.CreatePtrAdd(F.getArg(0), guard(B.CreateZExt(Offset, B.getInt64Ty())), "slice");
  Shared = variable(B.CreateAdd(F.getArg(2), Group), "shared");
  Own = variable(B.CreateMul(Item, B.getInt32(0x61c88647)), "own");
  Left = variable(B.getInt32(Steps), "left");
  Flag = variable(B.getFalse(), "flag");
  for (AllocaInst *&Slot : Kept)
    Slot = variable(B.getInt32(R.below(100)), "kept");
}

/// Some values are set in few blocks, so that they pass through the others.
void GotoWriter::work(unsigned Number) {
  for (AllocaInst *Hash : {Shared, Own})
    B.CreateStore(
        B.CreateAdd(B.CreateMul(read(Hash), B.getInt32(1664525)), B.getInt32(0x3c6ef35f + Number)),
        Hash);
  if (R.percent(30))
    B.CreateStore(R.percent(30) ? B.getInt32(Number) : read(R.pick({Shared, Own})), R.pick(Kept));
  if (R.percent(15)) {
    Value *First = read(Kept[0]), *Second = read(Kept[1]);
    B.CreateStore(Second, Kept[0]);
    B.CreateStore(First, Kept[1]);
  }
  if (R.percent(25))
    B.CreateStore(R.percent(30) ? B.getInt1(R.percent(50)) : coin(), Flag);
  if (R.percent(25))
    record(read(R.pick({Shared, Own, Kept[0], Flag})), Slots.size() + Number);
}

/// Two bits of a hash.
Value *GotoWriter::choice() {
  Value *Hash = read(R.percent(UniformPercent) ? Shared : Own);
  return B.CreateAnd(B.CreateLShr(Hash, R.between(20, 30)), 3);
}

Value *GotoWriter::coin() {
  Value *Bits = choice();
  return B.CreateICmpULT(Bits, B.getInt32(R.between(1, 3)));
}

void GotoWriter::jump(unsigned Number) {
  const unsigned Ahead = Blocks.size() - Number - 1;
  BasicBlock *Forward = Blocks[Number + 1 + (R.percent(60) ? 0 : R.below(Ahead))];
  if (R.percent(12)) {
    B.CreateBr(Forward);
    return;
  }
  Value *Count = guard(B.CreateSub(read(Left), B.getInt32(1)));
  B.CreateStore(Count, Left);
  Value *MayStray = guard(B.CreateIsNotNeg(Count));
  if (R.percent(15)) {
    Value *Key = guard(B.CreateSelect(MayStray, choice(), B.getInt32(4)));
    SwitchInst *Switch = B.CreateSwitch(Key, Forward);
    for (unsigned Case = R.below(3); Case < 4; ++Case)
      Switch->addCase(B.getInt32(Case), R.pick(Blocks));
    return;
  }
  BasicBlock *Other = R.percent(8) ? Forward : R.pick(Blocks);
  Value *Strays = guard(B.CreateAnd(MayStray, R.percent(12) ? read(Flag) : coin()));
  if (R.percent(50))
    B.CreateCondBr(Strays, Other, Forward);
  else
    B.CreateCondBr(guard(B.CreateNot(Strays)), Forward, Other);
}

/// Adds an edge that no lane takes, to blocks that never return.
void GotoWriter::strand() {
  BasicBlock *Stay = block("stay");
  SmallVector<BasicBlock *> Lost(R.between(1, 3));
  for (BasicBlock *&Block : Lost)
    Block = block("lost");
  Value *Hash = read(R.percent(UniformPercent) ? Shared : Own);
  // No square leaves 5 when it is divided by 8, which the compiler does not know.
  Value *Rest = guard(B.CreateAnd(guard(B.CreateMul(Hash, Hash)), 7));
  B.CreateCondBr(guard(B.CreateICmpEQ(Rest, B.getInt32(5))), Lost.front(), Stay);
  for (BasicBlock *Block : Lost) {
    B.SetInsertPoint(Block);
    record(read(Own), 0);
    BasicBlock *First = R.pick(Lost), *Second = R.pick(Lost);
    if (R.percent(25))
      B.CreateUnreachable();
    else if (R.percent(40))
      B.CreateBr(First);
    else
      B.CreateCondBr(coin(), First, Second);
  }
  B.SetInsertPoint(Stay);
}

void GotoWriter::leave() {
  for (auto [Word, Slot] : enumerate(Slots))
    record(read(Slot), Word);
  B.CreateRetVoid();
}

void GotoWriter::write() {
  B.SetInsertPoint(block("entry"));
  begin();
  const unsigned Inner = R.percent(85) ? R.between(3, 9) : R.between(10, 20);
  for (unsigned N = 0, Count = Inner + R.pick({1, 1, 2, 3}); N < Count; ++N)
    Blocks.push_back(block("b" + Twine(N)));
  BasicBlock *Side = Blocks[R.below(Inner)];
  B.CreateCondBr(coin(), Blocks.front(), Side);
  const bool HasDeadEnds = R.percent(25);
  for (auto [Number, Block] : enumerate(Blocks)) {
    B.SetInsertPoint(Block);
    if (R.percent(90))
      work(Number);
    if (HasDeadEnds && R.percent(25))
      strand();
    if (Number < Inner)
      jump(Number);
    else
      leave();
  }
  EliminateUnreachableBlocks(F);
  DominatorTree Dominators(F);
  PromoteMemToReg(Slots, Dominators);
  for (BasicBlock &Block : F)
    for (PHINode &Phi : Block.phis())
      if (Phi.getName().starts_with("left"))
        guard(&Phi);
}

} // namespace

void generateGotos(Module &M, uint64_t Seed) {
  Random R(Seed);
  setDataSeed(M, Seed);
  IRBuilder<> B(M.getContext());
  Type *Global = B.getPtrTy(1);
  Function *Kernel =
      Function::Create(FunctionType::get(B.getVoidTy(), {Global, Global, B.getInt32Ty()}, false),
                       Function::ExternalLinkage, "fuzz", M);
  Kernel->setCallingConv(CallingConv::AMDGPU_KERNEL);
  Kernel->addFnAttr(Attribute::NoUnwind);
  GotoWriter(R, *Kernel).write();
}

} // namespace wavesel::oracle
