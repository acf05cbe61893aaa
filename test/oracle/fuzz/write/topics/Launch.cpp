// What a kernel says of its launch, and arithmetic on ids, whose bits and uniformity follow from
// that.

#include "test/oracle/fuzz/write/Formula.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace wavesel::oracle {

constexpr Shape Shapes[] = {{72, 1, 1}, {72, 1, 1}, {72, 1, 1}, {64, 1, 1}, {32, 1, 1}, {32, 2, 1},
                            {36, 2, 1}, {8, 9, 1},  {1, 72, 1}, {4, 6, 3},  {16, 2, 2}, {32, 1, 2}};

constexpr StringLiteral IdFormulas[] = {
    "id a",
    "lshr|ashr a 4|5|6|7",
    "and|or|xor a -32|-64|31|63|64|k|b",
    "and|or|xor|add a shl b 4|5|6|s",
    "and a and|or b -32|-64|63|k",
    "udiv|urem a 8|32|36|64|72",
    "zext cmp a 0|1|8|31|32|63|64|71|72",
    "umin/2|umax/2 a 31|63|70|71",
};

void boundLaunch(Theme &T, Function &Kernel) {
  Random &R = T.R;
  const Shape Sizes = R.pick(Shapes);
  const unsigned Size = Sizes[0] * Sizes[1] * Sizes[2];
  setGroupShape(*Kernel.getParent(), Sizes);
  const bool IsRequired = R.percent(70);
  if (IsRequired) {
    IRBuilder<> B(Kernel.getContext());
    auto Node = [&](unsigned N) -> Metadata * { return ConstantAsMetadata::get(B.getInt32(N)); };
    Kernel.setMetadata("reqd_work_group_size",
                       MDNode::get(B.getContext(), map_to_vector(Sizes, Node)));
  }
  const std::pair<StringRef, std::string> Bounds[] = {
      {"amdgpu-flat-work-group-size",
       formatv("{0},{1}", IsRequired ? Size : 1, IsRequired ? Size : R.pick({Size, 256U, 1024U}))},
      {"amdgpu-waves-per-eu", R.pick({"1,1", "2", "4,4", "8"})},
      {"amdgpu-max-num-workgroups", formatv("{0},1,1", Groups)},
      {"uniform-work-group-size", "true"}};
  for (auto [Index, Bound] : enumerate(Bounds))
    if (Index == 0 || R.percent(40))
      Kernel.addFnAttr(Bound.first, Bound.second);
  // Eight waves may leave 32 VGPRs. A call's arguments can take them all, and LLVM then refuses.
  if (Kernel.getFnAttribute("amdgpu-waves-per-eu").getValueAsString() == "8")
    T.CalleesLeft = 0;
}

void boundRegisters(Theme &T, Function &Kernel) {
  // Assembly names high registers or needs many at once, and so do a call and a matrix product.
  if (T.has(Topic::Assembly) || T.has(Topic::Tuples) || T.has(Topic::Launch))
    return;
  T.CalleesLeft = 0;
  std::ranges::replace(T.Statements, &Writer::matrixProduct, &Writer::assignment);
  if (T.R.percent(80))
    Kernel.addFnAttr("amdgpu-num-sgpr", T.R.pick({"32", "36", "40", "48"}));
  // Whole-wave values and spilled SGPRs may take a dozen VGPRs for good.
  if (T.R.percent(70))
    Kernel.addFnAttr("amdgpu-num-vgpr",
                     T.Gpu ? T.R.pick({"32", "36", "40"}) : T.R.pick({"24", "28", "32", "40"}));
}

/// A scalar load or branch shows a result that is wrongly taken for uniform.
void Writer::idArithmetic() {
  Uniform = false;
  for (int Left = R.between(2, 5); Left; --Left) {
    Value *Id = R.pick({Ids[0], Ids[0], Ids[0], Ids[1], Ids[2], LocalId, GroupId});
    Value *X = Formula(*this, B.getInt32Ty(), R.pick(IdFormulas)).with('a', Id).next();
    if (R.percent(75))
      X = B.CreateLoad(B.getInt32Ty(), B.CreateGEP(B.getInt32Ty(), F.getArg(R.between(1, 2)),
                                                   below(X, InputBytes / 4)));
    observe(X);
    define(X);
  }
}

} // namespace wavesel::oracle
