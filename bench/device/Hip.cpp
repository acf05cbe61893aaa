// Finds the runtime's library, its entry points and its first device.

#include "bench/device/Hip.h"

#include "llvm/Support/DynamicLibrary.h"

using namespace llvm;

namespace wavesel::bench {

/// Only a development package has the name without a version.
static constexpr const char *InstalledNames[] = {"libamdhip64.so", "libamdhip64.so.7",
                                                 "libamdhip64.so.6", "libamdhip64.so.5",
                                                 "/opt/rocm/lib/libamdhip64.so"};

static Expected<sys::DynamicLibrary> loadFirst(ArrayRef<const char *> Names, std::string &Chosen) {
  std::string Reasons;
  for (const char *Name : Names) {
    std::string Why;
    if (auto Loaded = sys::DynamicLibrary::getPermanentLibrary(Name, &Why); Loaded.isValid()) {
      Chosen = Name;
      return Loaded;
    }
    Reasons += "\n  " + Why;
  }
  return createStringError("no HIP runtime: install ROCm, or name its library with --hip-library" +
                           Reasons);
}

static Error bindCalls(Hip &Api, sys::DynamicLibrary &Library) {
  const char *Missing = nullptr;
  auto Find = [&]<typename Function>(Function *&Entry, const char *Name) {
    Entry = reinterpret_cast<Function *>(Library.getAddressOfSymbol(Name));
    if (!Entry && !Missing)
      Missing = Name;
  };
  auto Bind = [&](auto &...Calls) {
    ((Find(Calls.Entry, Calls.Name), Find(Calls.Explain, "hipGetErrorString")), ...);
  };
  Bind(Api.GetDeviceCount, Api.GetDeviceProperties, Api.ModuleLoadData, Api.ModuleGetFunction,
       Api.Malloc, Api.MemcpyHtoD, Api.MemcpyDtoH, Api.ModuleLaunchKernel, Api.EventCreate,
       Api.EventRecord, Api.EventSynchronize, Api.EventElapsedTime);
  if (Missing)
    return createStringError(Api.Device.Library + " is not a HIP runtime: it has no " + Missing);
  return Error::success();
}

Expected<Hip> Hip::open(const std::string &Library) {
  Hip Api;
  const char *Named = Library.c_str();
  Expected<sys::DynamicLibrary> Loaded =
      loadFirst(Library.empty() ? ArrayRef(InstalledNames) : ArrayRef(Named), Api.Device.Library);
  if (!Loaded)
    return Loaded.takeError();
  if (Error E = bindCalls(Api, *Loaded))
    return E;

  int Count = 0;
  const std::string Why = toString(Api.GetDeviceCount(&Count));
  if (!Why.empty() || Count < 1)
    return createStringError("no device: " + (Why.empty() ? "the HIP runtime counts none" : Why));
  Properties First{};
  if (Error E = Api.GetDeviceProperties(&First, 0))
    return E;
  Api.Device.Name = StringRef(First.Name, sizeof First.Name).split('\0').first;
  Api.Device.Gpu = StringRef(First.Target, sizeof First.Target).split('\0').first.split(':').first;
  Api.Device.IsStandIn = Loaded->getAddressOfSymbol("waveselStandIn") != nullptr;
  return Api;
}

} // namespace wavesel::bench
