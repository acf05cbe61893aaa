// Turns a test into buffers and a launch, and compares what comes back.

#include "sim/testfile/TestRunner.h"

#include "sim/machine/Garbage.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace wavesel::sim {

std::vector<uint8_t> layOut(size_t Size, const TestArgument *Input, uint64_t Seed) {
  std::vector<uint8_t> Bytes(Size);
  fillWithGarbage(Bytes.data(), Size, Seed);
  if (Input && !Input->Values.empty())
    for (size_t I = 0; I < Input->components(); ++I)
      std::memcpy(&Bytes[Input->Type.offsetOf(I)], &Input->Values[I % Input->Values.size()],
                  Input->Type.ComponentSize);
  return Bytes;
}

Extent chooseGroupSize(const Kernel &K, const KernelTest &Test) {
  if (Test.GroupSize)
    return *Test.GroupSize;
  if (K.RequiredGroupSize)
    return *K.RequiredGroupSize;
  Extent Group;
  uint32_t Room = std::clamp<uint64_t>(K.MaxGroupSize, 1, 256);
  for (auto [Size, Whole] : zip(Group, Test.GridSize)) {
    for (Size = Room; Whole % Size;)
      --Size;
    Room /= Size;
  }
  return Group;
}

static const TestArgument *lookUp(const std::map<unsigned, TestArgument> &Arguments,
                                  unsigned Index) {
  auto Found = Arguments.find(Index);
  return Found == Arguments.end() ? nullptr : &Found->second;
}

/// Also notes the address of each buffer in \p Addresses.
static Error passArguments(const Kernel &K, const KernelTest &Test, Memory &Global, Launch &What,
                           std::map<unsigned, uint64_t> &Addresses) {
  for (const auto *Given : {&Test.Inputs, &Test.Outputs})
    if (!Given->empty() && Given->rbegin()->first >= K.Parameters.size())
      return createStringError(
          formatv("kernel '{0}' has no argument {1}", K.Name, Given->rbegin()->first));
  for (auto [Index, P] : enumerate(K.Parameters)) {
    const TestArgument *Input = lookUp(Test.Inputs, Index);
    const TestArgument *Given = Input ? Input : lookUp(Test.Outputs, Index);
    if (!Given)
      return createStringError(formatv("argument {0} is not given", Index));
    if (Given->IsNull) {
      What.Arguments.push_back(P.isSharedPointer() ? Argument::shared(Given->size())
                                                   : Argument::of(uint64_t{0}));
      continue;
    }
    std::vector<uint8_t> Bytes = layOut(Given->size(), Input, Index);
    if (Given->IsBuffer)
      What.Arguments.push_back(Argument::of(Addresses[Index] = Global.allocate(Bytes)));
    else
      What.Arguments.emplace_back().Bytes.assign(Bytes.begin(), Bytes.end());
  }
  return Error::success();
}

static std::optional<std::string> compare(const TestArgument &Output, ArrayRef<uint8_t> Bytes) {
  const ValueType &Type = Output.Type;
  std::string First;
  size_t Wrong = 0;
  for (size_t I = 0; I < Output.components(); ++I) {
    uint64_t Wanted = Output.Values[I % Output.Values.size()], Actual = 0;
    std::memcpy(&Actual, &Bytes[Type.offsetOf(I)], Type.ComponentSize);
    if (Type.matches(Wanted, Actual, Output.Allowed) || Wrong++)
      continue;
    std::string Component =
        Type.Components > 1 ? formatv(".s{0:x-}", I % Type.Components).str() : "";
    First = formatv("element {0}{1}: wanted {2}, got {3}", I / Type.Components, Component,
                    Type.print(Wanted), Type.print(Actual));
  }
  if (!Wrong)
    return std::nullopt;
  return formatv("{0}; {1} of {2} values differ", First, Wrong, Output.components()).str();
}

Expected<TestResult> runTest(Simulator &Sim, const KernelTest &Test, const RunOptions &Options) {
  Expected<const Kernel &> K = Sim.kernel(Test.KernelName);
  if (!K)
    return K.takeError();
  Launch What;
  What.Dimensions = Test.Dimensions.value_or(1);
  What.GridSize = Test.GridSize;
  What.GroupSize = chooseGroupSize(*K, Test);
  copy(Test.GridOffset, What.GridOffset.begin());
  What.DynamicSharedSize = Test.DynamicSharedSize;

  Memory Global;
  std::map<unsigned, uint64_t> Addresses;
  if (Error Failure = passArguments(*K, Test, Global, What, Addresses))
    return Failure;
  TestResult Result;
  if (Error Failure = Sim.run(*K, What, Global, Options).moveInto(Result.Executed))
    return Failure;
  for (const auto &[Index, Output] : Test.Outputs)
    if (std::optional<std::string> Mismatch = compare(Output, Global.buffer(Addresses[Index])))
      Result.Mismatches.push_back(formatv("argument {0}, {1}", Index, *Mismatch));
  return Result;
}

} // namespace wavesel::sim
