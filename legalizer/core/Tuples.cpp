// Decides how long a vector may be and still be indexed in the register file. LLVM's coalescer
// makes a word's neighbours work on the tuples themselves, so one instruction may name three.
// Its allocator cannot take a tuple apart again, and fails if those do not fit.

#include "legalizer/core/Legalizer.h"
#include "legalizer/ir/calls/Conventions.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Target/TargetMachine.h"

using namespace wavesel;

static bool isIndexedAtRunTime(const Value *V) {
  return isa<InsertElementInst, ExtractElementInst>(V) &&
         !isa<Constant>(cast<User>(V)->operands().end()[-1]);
}

/// Whether \p F indexes two vectors of more than \p Words words. One that outlives an insertion
/// counts twice.
static bool indexesSeveral(const Function &F, unsigned Words) {
  const Value *First = nullptr;
  for (const Instruction &I : make_filter_range(
           instructions(F), [](const Instruction &I) { return isIndexedAtRunTime(&I); })) {
    const Value *Vector = I.getOperand(0);
    if (F.getDataLayout().getTypeSizeInBits(Vector->getType()) <= size_t(Words) * 32)
      continue;
    auto NeedsOld = [&](const User *U) { return U != &I && !isa<ExtractElementInst>(U); };
    if (isa<InsertElementInst>(I) && !isa<Constant>(Vector) && any_of(Vector->users(), NeedsOld))
      return true;
    if (isIndexedAtRunTime(Vector))
      continue;
    if (First && First != Vector)
      return true;
    First = Vector;
  }
  return false;
}

/// The size of the longest tuple of which \p Count fit in \p Budget registers.
static unsigned longestOf(unsigned Count, unsigned Budget) {
  unsigned Words = std::clamp((Budget - std::min(Budget, SpareVgprs)) / Count, 1U, 32U);
  while (!isTupleSize(Words))
    --Words;
  return Words;
}

unsigned Legalizer::longestTuple() {
  if (!LongestTuple) {
    const BitVector Reserved = B.G.TRI.getReservedRegs(B.MF);
    const unsigned Vgprs = B.G.countAllocatable(Class::VGPR_32, Reserved);
    // The allocator copies a scalar tuple to split its life.
    const unsigned Alone =
        std::min(longestOf(1, Vgprs), longestOf(2, B.G.countAllocatable(Class::SGPR_32, Reserved)));
    const unsigned Fits = std::min(Alone, longestOf(3, Vgprs));
    // Without the coalescer, the vectors before and after an insertion are two tuples.
    const bool Coalesces = B.MF.getTarget().getOptLevel() != CodeGenOptLevel::None;
    LongestTuple =
        Fits < Alone && (!Coalesces || indexesSeveral(B.MF.getFunction(), Fits)) ? Fits : Alone;
  }
  return *LongestTuple;
}
