// Launches a program in the simulator, and words the first difference from the host.

#include "test/oracle/fuzz/Check.h"

#include "sim/RoughOption.h"
#include "test/oracle/fuzz/Tolerance.h"
#include "tools/diff/Isolation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace wavesel::oracle {

constexpr uint64_t StepBudget = 20'000'000;

static sim::RoughOption Rough(cl::cat{checkerOptions()}, sim::Roughness::Seeded);

/// Every selector takes `v_sqrt_f16` for correctly rounded, where the manuals say 0.51 ULP.
static bool takesRootOfHalf(const Module &Program) {
  return any_of(Program, [](const Function &F) {
    return F.getIntrinsicID() == Intrinsic::sqrt && F.getReturnType()->getScalarType()->isHalfTy();
  });
}

static Expected<Bytes> simulate(sim::Simulator &Gpu, const Function &Kernel, const Buffers &Initial,
                                Selector By, std::optional<unsigned> TracedItem) {
  Expected<const sim::Kernel &> K = Gpu.kernel(Kernel.getName());
  if (!K)
    return K.takeError();
  sim::Memory Memory;
  uint64_t Output = Memory.allocate(Initial.Output);
  uint64_t Input = Memory.allocate(Initial.Input);
  sim::Launch What;
  copy(groupShape(*Kernel.getParent()), What.GroupSize.begin());
  copy(What.GroupSize, What.GridSize.begin());
  What.GridSize[0] *= Groups;
  What.Dimensions = 3;
  for (auto [A, P] : zip(Kernel.args(), K->Parameters))
    if (A.getType()->isPointerTy())
      What.Arguments.push_back(sim::Argument::of(A.getArgNo() ? Input : Output));
    else
      What.Arguments.push_back({SmallVector<uint8_t, 8>(
          ArrayRef(Initial.Input).slice(parameterOffset(A.getArgNo()), P.Size))});
  sim::RunOptions Options;
  Options.StepBudget = StepBudget;
  Options.ChecksDagFaults = By == Selector::Wavesel;
  Options.Rough = takesRootOfHalf(*Kernel.getParent()) ? sim::Roughness::None : Rough;
  Options.InterleaveSeed = Options.RoughSeed = dataSeed(*Kernel.getParent());
  Options.Trace = TracedItem ? &outs() : nullptr;
  Options.TracedItem = TracedItem.value_or(0);
  if (Error Fault = Gpu.run(*K, What, Memory, Options).takeError())
    return Fault;
  if (Memory.buffer(Input) != ArrayRef(Initial.Input))
    return createStringError("the kernel wrote to its input");
  return Memory.buffer(Output).vec();
}

static Error compare(Bytes &Wanted, Bytes &Got) {
  for (Bytes *Output : {&Wanted, &Got})
    for (size_t Slice = 0; Slice < CommonSlice; Slice += SliceBytes)
      std::fill_n(&(*Output)[Slice + UncomparedStart], ResultsStart - UncomparedStart, 0);
  if (Wanted == Got)
    return Error::success();
  size_t At = alignDown(std::ranges::mismatch(Wanted, Got).in1 - Wanted.begin(), 4);
  return createStringError(
      formatv("item {0}, byte {1} of its slice: the host has {2:x8}, not {3:x8}", At / SliceBytes,
              At % SliceBytes, support::endian::read32le(&Wanted[At]),
              support::endian::read32le(&Got[At])));
}

Error check(Module &Program, Host &Reference, const Compiler &Tested, Step &Reached,
            std::optional<unsigned> TracedItem) {
  Reached = Step::Host;
  Expected<Function &> Kernel = findKernel(Program);
  if (!Kernel)
    return Kernel.takeError();
  Buffers Initial = initialBuffers(Program);
  std::vector<PromiseSet> Broken(Program.getInstructionCount());
  Expected<Bytes> Wanted = Reference.run(Program, Initial, Broken, [&](bool Begins) {
    Reached = Begins ? Step::CompileForHost : Step::Host;
  });
  if (!Wanted)
    return Wanted.takeError();
  for (PromiseSet Set : Broken)
    if (Set)
      return createStringError("it breaks a promise: " + promiseName(Set));

  Reached = Step::Compile;
  auto Gpu = Tested.compile(Program);
  if (!Gpu)
    return Gpu.takeError();

  Reached = Step::Simulate;
  Expected<Bytes> Got = simulate(**Gpu, *Kernel, Initial, Tested.selector(), TracedItem);
  if (!Got)
    return Got.takeError();

  Reached = Step::Compare;
  forgiveRounding(Program, *Wanted, *Got);
  return compare(*Wanted, *Got);
}

void keepTruePromises(Module &Program, Host &Reference) {
  std::vector<PromiseSet> Broken;
  do {
    Broken.assign(Program.getInstructionCount(), 0);
    // If the host fails here, it fails again in the check.
    consumeError(isolateBytes(Broken.data(), Broken.size() * sizeof Broken[0], [&](void *Shared) {
      limitTime(SecondsPerCheck);
      const MutableArrayRef Noted(static_cast<PromiseSet *>(Shared), Broken.size());
      return Reference.run(Program, initialBuffers(Program), Noted).takeError();
    }));
  } while (withdrawPromises(Program, Broken));
}

std::optional<Failure> findFailure(Module &Program, Host &Reference, const Compiler &Tested) {
  Step Reached = Step::Host;
  Error Result = isolate(Reached, [&](Step &Shared) {
    limitTime(SecondsPerCheck);
    return check(Program, Reference, Tested, Shared);
  });
  if (!Result)
    return std::nullopt;
  return Failure{Reached, toString(std::move(Result))};
}

std::string Failure::describe() const {
  constexpr StringLiteral Names[] = {"the host cannot run it",
                                     "LLVM cannot compile it for the host", "it does not compile",
                                     "the simulator faults", "wrong value"};
  return (Names[static_cast<size_t>(Where)] + ": " + Message).str();
}

std::string Failure::kind() const {
  if (Where >= Step::Simulate)
    return Failure{Where, ""}.describe();
  // Types, register numbers and the function's name change as a program shrinks.
  std::string Kind = describe();
  Kind.resize(std::min({Kind.size(), Kind.find(" with type"), Kind.find(" (in function")}));
  erase_if(Kind, isDigit);
  return Kind;
}

} // namespace wavesel::oracle
