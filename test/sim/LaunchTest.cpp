// What a launch gives a kernel beyond its parameters: dynamic LDS and preloaded arguments.

#include "test/sim/Toolchain.h"

#include <gtest/gtest.h>

using namespace llvm;

namespace wavesel::sim {
namespace {

constexpr StringLiteral Kernels = R"(
@fixed = addrspace(3) global [16 x i32] poison
@dynamic = external addrspace(3) global [0 x i32]

define amdgpu_kernel void @stash(ptr addrspace(1) %out, i32 %index) {
  %place = getelementptr i32, ptr addrspace(3) @dynamic, i32 %index
  store volatile i32 7, ptr addrspace(3) %place
  store volatile i32 1, ptr addrspace(3) @fixed
  %value = load volatile i32, ptr addrspace(3) %place
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @preloaded(ptr addrspace(1) inreg %out, i16 inreg %a, i32 inreg %b) {
  %wide = zext i16 %a to i32
  %difference = sub i32 %b, %wide
  store i32 %difference, ptr addrspace(1) %out
  ret void
})";

TEST(Launch, DynamicLdsFollowsTheFixedAndEndsWhereItIsTold) {
  const TemporaryFile Object(compile(Kernels, "gfx1100"));
  const TemporaryFile Tests("[test]\nkernel_name: stash\narg_out: 0 buffer int[1] 7\n"
                            "arg_in: 1 int 64");
  auto Run = [&](StringRef Size) {
    return runTool({SIMULATOR_PATH, Size, Object.path(), Tests.path()});
  };
  EXPECT_EQ(Run("--lds=260").ExitCode, 0);
  EXPECT_EQ(Run("--lds=256").ExitCode, 2);
  EXPECT_TRUE(StringRef(Run("--lds=4294967295").Output).contains("more LDS"));
}

TEST(Launch, PreloadedArgumentsNeedNoLoad) {
  const std::unique_ptr<Simulator> Sim = compileAndLoad(Kernels, "gfx942");
  const ExitOnError Check;
  Memory Global;
  uint32_t Result = 0;
  const uint64_t Out = Global.allocate(std::vector<uint8_t>(sizeof Result));
  const Launch What{{Argument::of(Out), Argument::of(uint16_t{3}), Argument::of(45)}};
  Kernel K = Check(Sim->kernel("preloaded"));
  EXPECT_EQ(Check(Sim->run(K, What, Global))[Unit::ScalarMemory], 0U);
  Global.read(Out, &Result, sizeof Result);
  EXPECT_EQ(Result, 42U);

  K.Descriptor.kernarg_preload = 127;
  EXPECT_EQ(toString(Sim->run(K, What, Global).takeError()),
            "kernel 'preloaded' preloads more arguments than a GPU can");
}

} // namespace
} // namespace wavesel::sim
