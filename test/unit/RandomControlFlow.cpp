// Writes each kernel with variables in memory, and lets LLVM place the phis.

#include "test/unit/RandomControlFlow.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

#include <random>

using namespace llvm;

namespace {

class Generator {
  std::mt19937 Engine;
  Function &F;
  IRBuilder<> B;
  SmallVector<AllocaInst *> Variables;
  SmallVector<BasicBlock *> Blocks;
  Value *Lane = nullptr;
  unsigned Probes = 0;

  unsigned below(size_t Limit) { return Engine() % Limit; }
  AllocaInst *variable() { return Variables[below(Variables.size())]; }
  Value *read() { return B.CreateLoad(B.getInt32Ty(), variable()); }
  /// Uniform, and unknown to every simplification.
  Value *fresh() { return B.CreateIntrinsic(Intrinsic::amdgcn_s_getreg, {B.getInt32(1)}); }

  Value *expression() {
    Value *X = read();
    switch (below(10)) {
    case 0:
      return B.CreateAdd(Lane, fresh());
    case 1:
      return B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::amdgcn_readfirstlane, {X});
    case 2: // Only the vector unit has this.
      return B.CreateBinaryIntrinsic(Intrinsic::uadd_sat, X, fresh());
    case 3:
      return B.CreateAdd(X, read());
    case 4:
    case 5:
      return fresh();
    default:
      return B.CreateXor(X, fresh());
    }
  }

  void probe(Value *V) {
    B.CreateStore(V,
                  B.CreateIntToPtr(B.getInt32(++Probes * 4), B.getPtrTy(AMDGPUAS::LOCAL_ADDRESS)),
                  /*isVolatile=*/true);
  }

  void fill(unsigned Index, unsigned DivergentOneIn) {
    B.SetInsertPoint(Blocks[Index]);
    probe(read());
    for (unsigned N = below(3); N; --N) {
      Value *V = expression();
      B.CreateStore(V, variable());
      probe(V);
    }
    if (Index + 1 == Blocks.size())
      return void(B.CreateRetVoid());
    // One edge goes to the next block, so every block is reached and reaches the return.
    BasicBlock *Next = Blocks[Index + 1], *Other = Blocks[below(Blocks.size())];
    if (Other == Next || !below(5))
      return void(B.CreateBr(Next));
    Value *Tested = !below(DivergentOneIn) ? Lane : below(3) ? fresh() : read();
    if (below(2))
      std::swap(Next, Other);
    B.CreateCondBr(B.CreateICmpULT(Tested, fresh()), Next, Other);
  }

public:
  Generator(Function &F, unsigned Seed) : Engine(Seed), F(F), B(F.getContext()) {}

  void generate() {
    B.SetInsertPoint(BasicBlock::Create(F.getContext(), "entry", &F));
    for (unsigned N = 0; N < 4; ++N)
      Variables.push_back(B.CreateAlloca(B.getInt32Ty()));
    for (AllocaInst *Variable : Variables)
      B.CreateStore(fresh(), Variable);
    Lane = B.CreateIntrinsic(Intrinsic::amdgcn_workitem_id_x, {});
    for (unsigned N = 3 + below(10); N; --N)
      Blocks.push_back(BasicBlock::Create(F.getContext(), "b", &F));
    B.CreateBr(Blocks.front());
    const unsigned DivergentOneIn = 2 + below(6);
    for (unsigned Index = 0; Index < Blocks.size(); ++Index)
      fill(Index, DivergentOneIn);
    DominatorTree Dominators(F);
    PromoteMemToReg(Variables, Dominators);
  }
};

} // namespace

Function &wavesel::addRandomKernel(Module &M, unsigned Seed) {
  Function *F = Function::Create(FunctionType::get(Type::getVoidTy(M.getContext()), false),
                                 Function::ExternalLinkage, "seed" + Twine(Seed), M);
  F->setCallingConv(CallingConv::AMDGPU_KERNEL);
  Generator(*F, Seed).generate();
  return *F;
}
