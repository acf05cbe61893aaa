// Statements by which waves talk: over barriers, under a lock, and by a message behind a flag. They
// are free of races, so their results are the same in whatever order the waves run.

#include "test/oracle/fuzz/write/Writer.h"

#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

namespace wavesel::oracle {

using enum AtomicOrdering;
using Rmw = AtomicRMWInst;

/// Work-items that differ by this much are in different waves.
constexpr unsigned WidestWave = 64;

/// Writes one statement.
class WaveWriter {
public:
  explicit WaveWriter(Writer &W) : W(W), B(W.B), R(W.R), Steps(B.getContext()) {}

  void exchange();
  void accumulate();
  void lock();
  void message();

private:
  Value *memory(unsigned Bytes);
  Value *word(Value *Base, unsigned Number) {
    return B.CreateConstInBoundsGEP1_32(B.getInt32Ty(), Base, Number);
  }
  Value *isItem(unsigned Number) { return guard(B.CreateICmpEQ(W.LocalId, B.getInt32(Number))); }
  SyncScope::ID scope() {
    return B.getContext().getOrInsertSyncScopeID(
        R.pick({SpansGroups ? "agent" : "workgroup", SpansGroups ? "" : "workgroup", "agent"}));
  }
  void barrier();
  void clear(Value *Words, unsigned Count);
  Value *choose(Value *Condition, function_ref<Value *()> Then, function_ref<Value *()> Else);
  void release(Value *Flag, unsigned New);
  void spin(function_ref<Instruction *(AtomicOrdering)> Read, unsigned Until);

  Writer &W;
  IRBuilder<> &B;
  Random &R;
  Protocol Steps;
  Space Where = R.pick({Lds, Global});
  bool SpansGroups = false;
};

/// Memory of the workgroup's own, unless the statement spans workgroups. If global, it is zero.
Value *WaveWriter::memory(unsigned Bytes) {
  Bytes = alignTo(Bytes, 16);
  Type *Ty = ArrayType::get(B.getInt8Ty(), uint64_t{Bytes} * (Where == Lds ? 1 : Groups));
  auto *All = new GlobalVariable(*W.F.getParent(), Ty, false, GlobalValue::InternalLinkage,
                                 Where == Lds ? PoisonValue::get(Ty) : Constant::getNullValue(Ty),
                                 "common", nullptr, GlobalValue::NotThreadLocal, Where);
  All->setAlignment(Align(64));
  Value *Own = All;
  if (Where == Global && !SpansGroups)
    Own = B.CreateInBoundsPtrAdd(All, guard(B.CreateMul(W.GroupId, B.getInt32(Bytes))));
  return W.T.MayAccessFlat && R.percent(15) ? B.CreateAddrSpaceCast(Own, B.getPtrTy()) : Own;
}

void WaveWriter::barrier() {
  const SyncScope::ID Scope = B.getContext().getOrInsertSyncScopeID("workgroup");
  Steps.prepares(B.CreateFence(R.pick({Release, AcquireRelease}), Scope));
  Steps.prepares(B.CreateIntrinsic(Intrinsic::amdgcn_s_barrier, {}));
  Steps.prepares(B.CreateFence(R.pick({Acquire, SequentiallyConsistent}), Scope));
}

/// Returns a phi, unless the arms have no value.
Value *WaveWriter::choose(Value *Condition, function_ref<Value *()> Then,
                          function_ref<Value *()> Else) {
  const std::array Arms = {W.block("then"), W.block("else")};
  BasicBlock *Join = W.block("join");
  Steps.prepares(B.CreateCondBr(Condition, Arms[0], Arms[1]));
  PHINode *Phi = nullptr;
  for (auto [Start, Write] : zip(Arms, std::array{Then, Else})) {
    B.SetInsertPoint(Start);
    if (Value *Result = Write ? Write() : nullptr) {
      Phi = Phi ? Phi : PHINode::Create(Result->getType(), 2, "", Join);
      Phi->addIncoming(Result, B.GetInsertBlock());
    }
    B.CreateBr(Join);
  }
  B.SetInsertPoint(Join);
  return Phi;
}

void WaveWriter::clear(Value *Words, unsigned Count) {
  if (Where != Lds)
    return;
  Constant *Zeros = Constant::getNullValue(FixedVectorType::get(B.getInt32Ty(), Count));
  choose(isItem(0),
         [&] { return Steps.prepares(B.CreateAlignedStore(Zeros, Words, Align(16))), nullptr; },
         {});
  barrier();
}

void WaveWriter::release(Value *Flag, unsigned New) {
  const bool HasFence = R.percent(40);
  if (HasFence)
    Steps.prepares(B.CreateFence(Release, scope()));
  const AtomicOrdering Order = HasFence ? Monotonic : R.pick({Release, SequentiallyConsistent});
  if (R.percent(40))
    return Steps.prepares(B.CreateAtomicRMW(Rmw::Xchg, Flag, B.getInt32(New), {}, Order, scope()));
  StoreInst *Store = B.CreateStore(B.getInt32(New), Flag);
  Store->setAtomic(Order, scope());
  Steps.prepares(Store);
}

/// Reads until it gets \p Until, and acquires by that read or by a fence.
void WaveWriter::spin(function_ref<Instruction *(AtomicOrdering)> Read, unsigned Until) {
  BasicBlock *Again = W.block("spin"), *Done = W.block("acquired");
  B.CreateBr(Again);
  B.SetInsertPoint(Again);
  const bool HasFence = R.percent(40);
  Instruction *Got = Read(HasFence ? Monotonic : R.pick({Acquire, SequentiallyConsistent}));
  Steps.prepares(Got);
  Value *Seen = Got->getType()->isStructTy() ? B.CreateExtractValue(Got, 0) : Got;
  Steps.prepares(
      B.CreateCondBr(guard(B.CreateICmpNE(guard(Seen), B.getInt32(Until))), Again, Done));
  B.SetInsertPoint(Done);
  if (HasFence)
    Steps.prepares(B.CreateFence(Acquire, scope()));
}

/// Each work-item writes a cell and reads another's, in one round or in several.
void WaveWriter::exchange() {
  Type *Ty = W.anyType();
  if (!Writer::fillsBytes(Ty) || W.bytes(Ty) > 16)
    Ty = B.getInt32Ty();
  const Shape Sizes = groupShape(*W.F.getParent());
  const unsigned Cell = PowerOf2Ceil(W.bytes(Ty)), Count = Sizes[0] * Sizes[1] * Sizes[2];
  Value *Cells = memory(Cell * Count), *Start = W.value(Ty);
  auto At = [&](Value *Index) {
    return B.CreateInBoundsGEP(ArrayType::get(B.getInt8Ty(), Cell), Cells, Index);
  };
  Value *Other = W.value(B.getInt32Ty());
  if (R.percent(50))
    Other = B.CreateAdd(W.LocalId, Other);
  Other = guard(B.CreateURem(Other, B.getInt32(Count)));

  auto Write = [&](Value *X) {
    Steps.prepares(B.CreateAlignedStore(X, At(W.LocalId), Align(Cell)));
  };
  // If the store is last, only the way round the loop brings one to the first barrier.
  const bool Repeats = R.percent(50), StoresLast = Repeats && R.percent(50);
  if (StoresLast) {
    Write(Start);
    barrier();
  }
  BasicBlock *Before = B.GetInsertBlock(), *Round = W.block("round"), *After = W.block("exchanged");
  B.CreateBr(Round);
  B.SetInsertPoint(Round);
  PHINode *Counter = B.CreatePHI(B.getInt32Ty(), 2, "i"), *Held = B.CreatePHI(Ty, 2);
  Counter->addIncoming(B.getInt32(0), Before);
  Held->addIncoming(Start, Before);
  if (!StoresLast)
    Write(Held);
  barrier();
  Value *Got = Steps.relies(B.CreateAlignedLoad(Ty, At(Other), Align(Cell)));
  if (Repeats) {
    barrier();
    if (StoresLast)
      Write(Got);
    Counter->addIncoming(guard(B.CreateAdd(guard(Counter), B.getInt32(1))), Round);
    Held->addIncoming(Got, Round);
    B.CreateCondBr(guard(B.CreateICmpULE(Counter, W.GroupId)), Round, After);
  } else {
    B.CreateBr(After);
  }
  B.SetInsertPoint(After);
  W.define(Got);
}

/// Any order gives the same: the integer operations commute, and all lanes have the same float.
void WaveWriter::accumulate() {
  const bool IsFloat = R.percent(40);
  Type *Ty = IsFloat ? R.pick({B.getFloatTy(), B.getDoubleTy()}) : B.getIntNTy(R.pick({32, 64}));
  Value *Cell = memory(8);
  Value *X = IsFloat ? W.nearOne(W.constant(Ty)) : W.value(Ty);
  Value *Takes = R.percent(50) ? B.getTrue() : W.condition(B.getInt1Ty());
  clear(Cell, 2);
  const Rmw::BinOp Operation =
      IsFloat ? R.pick({Rmw::FAdd, Rmw::FSub, Rmw::FMax})
              : R.pick({Rmw::Add, Rmw::Sub, Rmw::Or, Rmw::Xor, Rmw::Min, Rmw::UMax});
  choose(Takes,
         [&] {
           Instruction *Update = B.CreateAtomicRMW(Operation, Cell, X, {}, Monotonic, scope());
           if (R.percent(60))
             Update->setMetadata("amdgpu.no.fine.grained.memory", MDNode::get(B.getContext(), {}));
           return Steps.prepares(Update), nullptr;
         },
         {});
  barrier();
  W.define(Steps.relies(B.CreateLoad(Ty, Cell)));
}

/// One lane of each wave adds to a plain word while it holds a lock.
void WaveWriter::lock() {
  Value *Words = memory(8), *Sum = word(Words, 1), *X = W.value(B.getInt32Ty());
  clear(Words, 2);
  choose(guard(B.CreateIsNull(guard(B.CreateAnd(W.LocalId, WidestWave - 1)))),
         [&] {
           spin(
               [&](AtomicOrdering Order) -> Instruction * {
                 if (R.percent(50))
                   return B.CreateAtomicCmpXchg(Words, B.getInt32(0), B.getInt32(1), {}, Order,
                                                Monotonic, scope());
                 return B.CreateAtomicRMW(Rmw::Xchg, Words, B.getInt32(1), {}, Order, scope());
               },
               0);
           Steps.prepares(B.CreateStore(B.CreateAdd(B.CreateLoad(B.getInt32Ty(), Sum), X), Sum));
           release(Words, 0);
           return nullptr;
         },
         {});
  barrier();
  W.define(Steps.relies(B.CreateLoad(B.getInt32Ty(), Sum)));
}

/// The first work-item writes a word and raises a flag. Later waves or workgroups wait for that, on
/// a path with no store.
void WaveWriter::message() {
  SpansGroups = Where == Global && R.percent(50);
  Value *Words = memory(8), *X = W.value(B.getInt32Ty());
  clear(Words, 2);
  Value *Sends = guard(SpansGroups ? B.CreateIsNull(W.GroupId)
                                   : B.CreateICmpULT(W.LocalId, B.getInt32(WidestWave)));
  auto Send = [&] {
    choose(isItem(0),
           [&] {
             Steps.prepares(B.CreateStore(X, word(Words, 1)));
             release(Words, 1);
             return nullptr;
           },
           {});
    return X;
  };
  auto Receive = [&] {
    spin(
        [&](AtomicOrdering Order) -> Instruction * {
          if (R.percent(40))
            return B.CreateAtomicRMW(Rmw::And, Words, B.getInt32(1), {}, Order, scope());
          LoadInst *Load = B.CreateLoad(B.getInt32Ty(), Words);
          Load->setAtomic(Order, scope());
          return Load;
        },
        1);
    return Steps.relies(B.CreateLoad(B.getInt32Ty(), word(Words, 1)));
  };
  W.define(guard(choose(Sends, Send, Receive)));
}

/// Every work-item must take part.
void Writer::conversation() {
  if (!seesLanes() || Depth || !pred_empty(Return))
    return assignment();
  WaveWriter Waves(*this);
  (Waves.*R.pick({&WaveWriter::exchange, &WaveWriter::exchange, &WaveWriter::accumulate,
                  &WaveWriter::lock, &WaveWriter::message}))();
  Pool.back().Uniform = false;
}

} // namespace wavesel::oracle
