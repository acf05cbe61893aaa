// A library that answers wavesel-bench's HIP calls with the simulator, and refuses calls that HIP's
// documentation does not allow. Its clock counts a microsecond for each executed instruction.
// STAND_IN_GPU names its GPU, if it has one. STAND_IN_ABORTS makes a launch end the process.

#include "sim/Simulator.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/raw_ostream.h"

#include <bit>
#include <deque>

using namespace llvm;
using namespace wavesel::sim;

namespace {

/// Values of hipError_t.
// NOLINTNEXTLINE(performance-enum-size): the ABI returns an int.
enum Status : int {
  Success = 0,
  InvalidValue = 1,
  NoDevice = 100,
  InvalidImage = 200,
  NoBinaryForGpu = 209,
  InvalidHandle = 400,
  NotFound = 500,
  NotReady = 600,
  LaunchFailure = 719,
};

struct Moment {
  std::optional<uint64_t> Time;
};

struct {
  /// One Memory serves one code object.
  std::unique_ptr<Simulator> Module;
  Memory Global;
  std::deque<Moment> Events;
  /// The time of the last launch's end, and the time that the host has waited for.
  uint64_t Clock = 0, Awaited = 0;
  std::string Complaint;
} Device;

Status refuse(Status Code, const Twine &Why) {
  Device.Complaint = Why.str();
  return Code;
}

StringRef gpu() { return std::getenv("STAND_IN_GPU"); }

} // namespace

#pragma GCC visibility push(default)
extern "C" {

/// Its presence makes wavesel-bench say that the times are not a GPU's.
void waveselStandIn() {}

const char *hipGetErrorString(Status) { return Device.Complaint.c_str(); }

Status hipGetDeviceCount(int *Count) {
  *Count = gpu().empty() ? 0 : 1;
  return *Count ? Success : refuse(NoDevice, "STAND_IN_GPU is not set");
}

Status hipGetDeviceProperties(char *Properties, int Ordinal) {
  // The size of HIP 5.2's hipDeviceProp_t, and the offset of its gcnArchName.
  constexpr size_t Size = 792, TargetOffset = 396, TextSize = 256;
  if (Ordinal != 0)
    return refuse(InvalidValue, "there is one device");
  std::memset(Properties, 0xff, Size);
  std::snprintf(Properties, TextSize, "wavesel's simulator");
  std::snprintf(Properties + TargetOffset, TextSize, "%s", gpu().str().c_str());
  return Success;
}

Status hipModuleLoadData(Simulator **Module, const char *Image) {
  ELF::Elf64_Ehdr Header;
  std::memcpy(&Header, Image, sizeof Header);
  if (!Header.checkMagic() || Header.e_type != ELF::ET_DYN)
    return refuse(InvalidImage, "not a linked code object");
  if (Device.Module)
    return refuse(InvalidValue, "the stand-in holds one module");
  // The call gives no size, and the linker puts the section headers last.
  const StringRef Bytes(Image, Header.e_shoff + (size_t{Header.e_shnum} * Header.e_shentsize));
  if (Error E = Simulator::load({Bytes, "the image"}).moveInto(Device.Module))
    return refuse(InvalidImage, toString(std::move(E)));
  if (Device.Module->object().Processor != gpu().split(':').first)
    return refuse(NoBinaryForGpu, "the code is for another GPU");
  *Module = Device.Module.get();
  return Success;
}

Status hipModuleGetFunction(const Kernel **Function, Simulator *Module, const char *Name) {
  Expected<const Kernel &> Found = Module->kernel(Name);
  if (!Found)
    return refuse(NotFound, toString(Found.takeError()));
  *Function = &*Found;
  return Success;
}

Status hipMalloc(void **Address, size_t Size) {
  *Address = std::bit_cast<void *>(Device.Global.allocate(std::vector<uint8_t>(Size, 0xcd)));
  return Success;
}

Status hipMemcpyHtoD(void *To, void *From, size_t Size) {
  return Device.Global.write(std::bit_cast<uint64_t>(To), From, Size)
             ? Success
             : refuse(InvalidValue, "the copy leaves its buffer");
}

Status hipMemcpyDtoH(void *To, void *From, size_t Size) {
  return Device.Global.read(std::bit_cast<uint64_t>(From), To, Size)
             ? Success
             : refuse(InvalidValue, "the copy leaves its buffer");
}

Status hipModuleLaunchKernel(const Kernel *K, unsigned GroupsX, unsigned GroupsY, unsigned GroupsZ,
                             unsigned SizeX, unsigned SizeY, unsigned SizeZ, unsigned SharedBytes,
                             void *Stream, void **Parameters, void **Extra) {
  if (std::getenv("STAND_IN_ABORTS"))
    std::abort();
  auto IsMarker = [&](unsigned At, uintptr_t N) {
    return std::bit_cast<uintptr_t>(Extra[At]) == N;
  };
  if (Parameters || !Extra || !IsMarker(0, 1) || !IsMarker(2, 2) || !IsMarker(4, 3))
    return refuse(InvalidValue, "the arguments must come as one buffer, with its size");
  if (Stream || SharedBytes)
    return refuse(InvalidValue, "the stand-in has no streams and no dynamic LDS");
  const ArrayRef Bytes(static_cast<const uint8_t *>(Extra[1]), *static_cast<size_t *>(Extra[3]));

  Launch What;
  What.Dimensions = 3;
  What.GroupSize = {SizeX, SizeY, SizeZ};
  What.GridSize = {GroupsX * SizeX, GroupsY * SizeY, GroupsZ * SizeZ};
  for (const Parameter &P : K->Parameters) {
    if (P.Offset + P.Size > Bytes.size())
      return refuse(InvalidValue, "the buffer of arguments is too short");
    append_range(What.Arguments.emplace_back().Bytes, Bytes.slice(P.Offset, P.Size));
  }
  Expected<Counts> Executed = Device.Module->run(*K, What, Device.Global);
  if (!Executed)
    return refuse(LaunchFailure, toString(Executed.takeError()));
  Device.Clock += Executed->total();
  return Success;
}

Status hipEventCreate(Moment **Created) {
  *Created = &Device.Events.emplace_back();
  return Success;
}

Status hipEventRecord(Moment *Marker, void *) {
  Marker->Time = Device.Clock;
  return Success;
}

Status hipEventSynchronize(Moment *Marker) {
  Device.Awaited = std::max(Device.Awaited, Marker->Time.value_or(0));
  return Success;
}

Status hipEventElapsedTime(float *Milliseconds, Moment *Start, Moment *Stop) {
  if (!Start->Time || !Stop->Time)
    return refuse(InvalidHandle, "an event was never recorded");
  if (std::max(*Start->Time, *Stop->Time) > Device.Awaited)
    return refuse(NotReady, "an event was not waited for");
  *Milliseconds = float((double(*Stop->Time) - double(*Start->Time)) / 1000);
  return Success;
}

} // extern "C"
#pragma GCC visibility pop
