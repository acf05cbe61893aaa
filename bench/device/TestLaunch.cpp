// Turns a test into device buffers and launches between two events, and checks what comes back.

#include "bench/device/TestLaunch.h"

#include "sim/machine/CodeObject.h"
#include "sim/testfile/TestRunner.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace wavesel::bench {

/// What the test asks for that OpenCL has and HIP's launch has not.
static std::optional<std::string> findObstacle(const sim::Kernel &K, const sim::KernelTest &Test) {
  if (Test.GridOffset != sim::Extent{})
    return "HIP has no global offset";
  if (any_of(K.Parameters, std::mem_fn(&sim::Parameter::isSharedPointer)))
    return "HIP passes no pointer to LDS";
  for (auto [Size, Whole] : zip(sim::chooseGroupSize(K, Test), Test.GridSize))
    if (!Size || Whole % Size)
      return "HIP launches only whole workgroups";
  return std::nullopt;
}

static Error checkOutput(unsigned Index, const sim::TestArgument &Output, ArrayRef<uint8_t> Bytes) {
  const sim::ValueType &Type = Output.Type;
  // As wavesel-sim does by default.
  sim::Tolerance Allowed = Output.Allowed;
  Allowed.InfinityForNan = true;
  for (size_t I = 0; I < Output.components(); ++I) {
    uint64_t Wanted = Output.Values[I % Output.Values.size()], Actual = 0;
    std::memcpy(&Actual, &Bytes[Type.offsetOf(I)], Type.ComponentSize);
    if (!Type.matches(Wanted, Actual, Allowed))
      return createStringError(formatv("argument {0}, element {1}: wanted {2}, got {3}", Index,
                                       I / Type.Components, Type.print(Wanted),
                                       Type.print(Actual)));
  }
  return Error::success();
}

namespace {

class Launcher {
public:
  Launcher(const Hip &Api, StringRef LinkedObject, const sim::Kernel &K,
           const sim::KernelTest &Test)
      : Api(Api), Test(Test), Group(sim::chooseGroupSize(K, Test)) {
    Hip::Handle Module = nullptr;
    Check(Api.ModuleLoadData(&Module, LinkedObject.data()));
    Check(Api.ModuleGetFunction(&Function, Module, K.Name.c_str()));
    Check(Api.EventCreate(&Start));
    Check(Api.EventCreate(&Stop));
    for (const auto &Given :
         concat<const std::pair<const unsigned, sim::TestArgument>>(Test.Inputs, Test.Outputs))
      if (Given.first >= K.Parameters.size())
        Check(createStringError(formatv("kernel '{0}' has no argument {1}", K.Name, Given.first)));
    for (auto [Index, P] : enumerate(K.Parameters))
      Check(pass(Index, P));
  }

  /// Starts from the test's inputs, and gives nanoseconds.
  uint64_t launch() {
    for (Buffer &B : make_second_range(Buffers))
      Check(Api.MemcpyHtoD(B.Address, B.Initial.data(), B.Initial.size()));
    // The list's markers are the integers 1 to 3 as pointers: the arguments, their size, the end.
    size_t Size = Arguments.size();
    auto Marker = [](uintptr_t Number) { return std::bit_cast<void *>(Number); };
    void *Extra[] = {Marker(1), Arguments.data(), Marker(2), &Size, Marker(3)};
    const sim::Extent &Grid = Test.GridSize;

    Check(Api.EventRecord(Start, nullptr));
    Check(Api.ModuleLaunchKernel(Function, Grid[0] / Group[0], Grid[1] / Group[1],
                                 Grid[2] / Group[2], Group[0], Group[1], Group[2], 0, nullptr,
                                 nullptr, Extra));
    Check(Api.EventRecord(Stop, nullptr));
    Check(Api.EventSynchronize(Stop));
    float Milliseconds = 0;
    Check(Api.EventElapsedTime(&Milliseconds, Start, Stop));
    return std::llround(std::max(Milliseconds, 0.0F) * 1e6);
  }

  void checkOutputs() const {
    for (const auto &[Index, Output] : Test.Outputs) {
      auto Found = Buffers.find(Index);
      if (Found == Buffers.end() || Found->second.Initial.size() < Output.size())
        Check(createStringError(formatv("argument {0} has no room for its output", Index)));
      std::vector<uint8_t> Bytes(Output.size());
      Check(Api.MemcpyDtoH(Bytes.data(), Found->second.Address, Bytes.size()));
      Check(checkOutput(Index, Output, Bytes));
    }
  }

private:
  struct Buffer {
    Hip::Handle Address = nullptr;
    std::vector<uint8_t> Initial;
  };

  /// The runtime adds the hidden arguments itself.
  Error pass(unsigned Index, const sim::Parameter &P) {
    const bool IsInput = Test.Inputs.contains(Index);
    if (!IsInput && !Test.Outputs.contains(Index))
      return createStringError(formatv("argument {0} is not given", Index));
    const sim::TestArgument &Given = (IsInput ? Test.Inputs : Test.Outputs).at(Index);
    const size_t Size = Given.IsBuffer || Given.IsNull ? sizeof(Hip::Handle) : Given.size();
    if (Size != P.Size)
      return createStringError(
          formatv("argument {0} has {1} bytes, and the kernel takes {2}", Index, Size, P.Size));
    Arguments.resize(std::max(Arguments.size(), P.Offset + P.Size));
    if (Given.IsNull)
      return Error::success();
    std::vector<uint8_t> Bytes = sim::layOut(Given.size(), IsInput ? &Given : nullptr, Index);
    if (!Given.IsBuffer) {
      copy(Bytes, &Arguments[P.Offset]);
      return Error::success();
    }
    Buffer &B = Buffers[Index] = {nullptr, std::move(Bytes)};
    if (Error E = Api.Malloc(&B.Address, B.Initial.size()))
      return E;
    copy(std::bit_cast<std::array<uint8_t, sizeof(Hip::Handle)>>(B.Address), &Arguments[P.Offset]);
    return Error::success();
  }

  const ExitOnError Check{"error: "};
  const Hip &Api;
  const sim::KernelTest &Test;
  const sim::Extent Group;
  Hip::Handle Function = nullptr, Start = nullptr, Stop = nullptr;
  std::vector<uint8_t> Arguments;
  std::map<unsigned, Buffer> Buffers;
};

} // namespace

DeviceOutcome launchHere(const Hip &Api, StringRef LinkedObject, const sim::KernelTest &Test,
                         unsigned Repetitions) {
  const ExitOnError Check("error: ");
  const sim::CodeObject Object = Check(sim::CodeObject::read({LinkedObject, "the code object"}));
  auto K = std::ranges::find(Object.Kernels, Test.KernelName, &sim::Kernel::Name);
  if (K == Object.Kernels.end())
    Check(createStringError("there is no kernel '" + Test.KernelName + "'"));
  if (std::optional<std::string> Obstacle = findObstacle(*K, Test))
    return {.Skipped = Obstacle};

  // Only the first launch finds the module's variables as the test expects them.
  Launcher Device(Api, LinkedObject, *K, Test);
  Device.launch();
  Device.checkOutputs();
  uint64_t Fastest = UINT64_MAX;
  for (unsigned I = 0; I < Repetitions; ++I)
    Fastest = std::min(Fastest, Device.launch());
  return {.Nanoseconds = Fastest};
}

} // namespace wavesel::bench
