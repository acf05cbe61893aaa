// The part of AMD's HIP runtime that launches a kernel. It is looked up when the program runs, so
// that building needs no ROCm.

#ifndef WAVESEL_BENCH_DEVICE_HIP_H
#define WAVESEL_BENCH_DEVICE_HIP_H

#include "bench/report/DeviceReport.h"

#include "llvm/Support/Error.h"

namespace wavesel::bench {

struct Hip {
  /// hipError_t, in which zero is success.
  using Status = int;
  /// A module, function, event, stream or device address.
  using Handle = void *;

  /// hipDeviceProp_t as HIP 5 has it. Later versions keep this layout for the old symbol.
  struct alignas(8) Properties {
    char Name[256];
    char Limits[140];
    /// Such as "gfx942:sramecc+:xnack-".
    char Target[256];
    /// More than the 140 bytes that follow.
    char Rest[4096];
  };

  /// An entry point whose failure is an Error that names it.
  template <typename... Parameters> struct Call {
    const char *Name;
    Status (*Entry)(Parameters...) = nullptr;
    const char *(*Explain)(Status) = nullptr;

    llvm::Error operator()(Parameters... Arguments) const {
      if (const Status Code = Entry(Arguments...))
        return llvm::createStringError("%s failed: %s (%d)", Name, Explain(Code), Code);
      return llvm::Error::success();
    }
  };

  /// Loads \p Library, or the installed runtime if that is empty. To have no device is an error.
  static llvm::Expected<Hip> open(const std::string &Library);

  /// The first device, which is the one that HIP uses unless it is told otherwise.
  DeviceIdentity Device;

  Call<int *> GetDeviceCount{"hipGetDeviceCount"};
  Call<Properties *, int> GetDeviceProperties{"hipGetDeviceProperties"};
  Call<Handle *, const void *> ModuleLoadData{"hipModuleLoadData"};
  Call<Handle *, Handle, const char *> ModuleGetFunction{"hipModuleGetFunction"};
  Call<Handle *, size_t> Malloc{"hipMalloc"};
  Call<Handle, void *, size_t> MemcpyHtoD{"hipMemcpyHtoD"};
  Call<void *, Handle, size_t> MemcpyDtoH{"hipMemcpyDtoH"};
  /// The function, the counts of groups, a group's sizes, dynamic LDS, the stream, and the
  /// arguments in either of two forms.
  Call<Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Handle,
       void **, void **>
      ModuleLaunchKernel{"hipModuleLaunchKernel"};
  Call<Handle *> EventCreate{"hipEventCreate"};
  Call<Handle, Handle> EventRecord{"hipEventRecord"};
  Call<Handle> EventSynchronize{"hipEventSynchronize"};
  Call<float *, Handle, Handle> EventElapsedTime{"hipEventElapsedTime"};
};

} // namespace wavesel::bench

#endif
